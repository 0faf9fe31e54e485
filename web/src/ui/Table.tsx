import type { ReactNode } from 'react';
import { Link } from 'wouter';
import classes from './Table.module.css';

export interface Column<Row> {
  title: string;
  /** What to show in the header instead of the title, such as a button that sorts. */
  header?: ReactNode;
  cell: (row: Row) => ReactNode;
  numeric?: boolean;
  /** Left out on a phone. */
  secondary?: boolean;
  /** Holds buttons: it has no visible title, and is only as wide as they are. */
  actions?: boolean;
  sorted?: 'ascending' | 'descending';
}

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
}

const attributes = <Row,>({ numeric, secondary, actions }: Column<Row>) => ({
  'data-numeric': numeric || undefined,
  'data-secondary': secondary || undefined,
  'data-actions': actions || undefined,
});

/** A list in columns, whose header stays in view. */
export function Table<Row extends { id: string }>({ label, columns, rows }: TableProps<Row>) {
  const numbered = [...columns.entries()];
  return (
    <table className={classes.table} aria-label={label}>
      <thead>
        <tr>
          {numbered.map(([position, column]) => (
            <th key={position} scope="col" aria-sort={column.sorted} {...attributes(column)}>
              <span>{column.header ?? column.title}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.id}>
            {numbered.map(([position, column]) => (
              <td key={position} {...attributes(column)}>
                {column.cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The name of a row, which makes the whole row a link or a button. */
export function RowLink({
  children,
  ...target
}: ({ href: string } | { onClick: () => void }) & { children: ReactNode }) {
  return 'href' in target ? (
    <Link className={classes.link} {...target}>
      {children}
    </Link>
  ) : (
    <button type="button" className={classes.link} {...target}>
      {children}
    </button>
  );
}

/** A second line in a cell. */
export function Detail({ children }: { children: ReactNode }) {
  return <span className={classes.detail}>{children}</span>;
}
