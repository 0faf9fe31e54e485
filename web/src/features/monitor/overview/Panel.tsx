import type { ReactNode } from 'react';
import classes from './Overview.module.css';

export function Panel({ title, padded, children }: { title: string; padded?: boolean; children: ReactNode }) {
  return (
    <section className={classes.panel}>
      <h2>{title}</h2>
      {padded ? <div className={classes.padded}>{children}</div> : children}
    </section>
  );
}

/** Bars from the same start, the later ones behind the earlier, on a scale that ends at `most`. */
export function Bars({ most, bars }: { most: number; bars: { value: number | null; color: string }[] }) {
  return (
    <span aria-hidden className={classes.bars}>
      {bars
        .toReversed()
        .map(
          ({ value, color }) =>
            !!value && <span key={color} style={{ width: `${(100 * value) / most}%`, background: color }} />,
        )}
    </span>
  );
}
