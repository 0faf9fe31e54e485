import { graphql, type ResultOf } from '@/api/graphql';
import { region } from '@/i18n/locale';

export const StatisticsQuery = graphql(`
  query Statistics($workflow: String, $from: DateTime, $withSteps: Boolean!) {
    monitoring(workflow: $workflow, from: $from) {
      totals {
        submitted ended medianSeconds p90Seconds running stalled overdue
        outcomes { outcome count }
        days { date submitted ended }
      }
      workflows {
        workflow { id key name }
        instances { submitted running stalled overdue medianSeconds p90Seconds }
        steps @include(if: $withSteps) {
          key step { name type }
          ended approved rejected returned medianSeconds p90Seconds open overdue
        }
      }
    }
  }
`);

export type Statistics = ResultOf<typeof StatisticsQuery>['monitoring'];

const units = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** A length of time in the largest unit that it fills, such as "1.5 hr". */
export function formatSpan(seconds: number | null): string {
  if (seconds === null) return '—';
  const [unit, length] = units.find(([, length]) => seconds >= length) ?? ['second', 1];
  const amount = seconds / length;
  return amount.toLocaleString(region, { style: 'unit', unit, maximumFractionDigits: amount < 10 ? 1 : 0 });
}
