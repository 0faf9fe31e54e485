import type { Schema } from '@/api/graphql';
import { formatNumber } from '@/i18n/format';
import { statuses } from '@/ui/status';
import classes from './Overview.module.css';
import { Bars } from './Panel';

export function Outcomes({ outcomes }: { outcomes: readonly { outcome: Schema<'Outcome'>; count: number }[] }) {
  const most = Math.max(...outcomes.map(({ count }) => count));
  return (
    <ul className={classes.outcomes}>
      {outcomes.map(({ outcome, count }) => (
        <li key={outcome}>
          {statuses[outcome].label}
          <strong>{formatNumber(count)}</strong>
          <Bars most={most} bars={[{ value: count, color: `var(--${statuses[outcome].tone})` }]} />
        </li>
      ))}
    </ul>
  );
}
