import type { ReactNode } from 'react';
import classes from './Columns.module.css';

interface ColumnsProps {
  aside: ReactNode;
  /** The rest of the main column. On a small screen the aside comes before it. */
  below?: ReactNode;
  children: ReactNode;
}

/** A main column with a narrower one beside it. */
export function Columns({ aside, below, children }: ColumnsProps) {
  return (
    <div className={classes.columns}>
      <div>{children}</div>
      {aside && <div className={classes.aside}>{aside}</div>}
      {below}
    </div>
  );
}
