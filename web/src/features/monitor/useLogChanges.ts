import { useThrottledCallback } from '@mantine/hooks';
import { graphql, type Schema } from '@/api/graphql';
import { useLive } from '@/api/useLive';

const LogAppended = graphql(`
  subscription LogAppended($filter: LogFilter, $after: Cursor) { logAppended(filter: $filter, after: $after) { cursor } }
`);

/** A busy server appends thousands of entries a second. */
const atMostEvery = 2000;

/** Calls back soon after the log gets an entry that passes the filter. */
export function useLogChanges(filter: Schema<'LogFilter'>, onChange: () => void) {
  const changed = useThrottledCallback(() => onChange(), atMostEvery);
  useLive({ subscription: LogAppended, variables: { filter }, onData: changed, onGap: changed });
}
