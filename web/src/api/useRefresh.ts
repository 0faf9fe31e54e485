import { useThrottledCallback } from '@mantine/hooks';
import type { UseQueryExecute } from 'urql';

/** Fetches a query again at once, and then no more often than `every` milliseconds through a burst of events. */
export const useRefresh = (refetch: UseQueryExecute, every = 400) =>
  useThrottledCallback(() => refetch({ requestPolicy: 'network-only' }), every);
