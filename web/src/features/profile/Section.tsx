import type { ReactNode } from 'react';
import classes from './Profile.module.css';

export function Section({ title, hint, children }: { title: string; hint?: string; children: ReactNode }) {
  return (
    <section className={classes.section}>
      <h2>{title}</h2>
      {hint && <p>{hint}</p>}
      <div className={classes.card}>{children}</div>
    </section>
  );
}

/** One line of a section: what it is, and its controls. */
export function Setting({ name, detail, children }: { name: ReactNode; detail?: ReactNode; children: ReactNode }) {
  return (
    <div className={classes.setting}>
      <div>
        <div className={classes.name}>{name}</div>
        <div className={classes.detail}>{detail}</div>
      </div>
      {children}
    </div>
  );
}
