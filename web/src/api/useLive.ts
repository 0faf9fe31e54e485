import { useEffect, useEffectEvent } from 'react';
import type { AnyVariables, DocumentInput } from 'urql';
import { client } from './client';
import { errorCode } from './errors';
import { retryWait } from './socket';

interface Live<Data, Variables> {
  subscription: DocumentInput<Data, Variables>;
  variables?: Omit<Variables, 'after'>;
  pause?: boolean;
  /** For a subscription that takes `$after`: where to start, and where each event leaves off. */
  resume?: { from: string | undefined; cursor: (data: Data) => string };
  onData: (data: Data) => void;
  /** Events may have been lost, as after the database was restored: query again. */
  onGap?: () => void;
}

/** Keeps a subscription open. After a dropped connection it goes on from the last event it saw. */
export function useLive<Data, Variables extends AnyVariables>(live: Live<Data, Variables>) {
  const latest = useEffectEvent(() => live);
  const { subscription, pause } = live;
  const variables = JSON.stringify(live.variables ?? {});

  useEffect(() => {
    if (pause) return;
    let after = latest().resume?.from;
    let attempt = 0;
    let timer: ReturnType<typeof setTimeout>;
    let stream: { unsubscribe(): void };

    function open() {
      const openedAt = Date.now();
      stream = client.subscription(subscription, { ...JSON.parse(variables), after }).subscribe((result) => {
        if (result.data && result.hasNext) {
          after = latest().resume?.cursor(result.data);
          latest().onData(result.data);
        }
        if (result.hasNext && !result.error) return;
        if (errorCode(result.error) === 'CURSOR_EXPIRED') after = undefined;
        if (Date.now() - openedAt > 10_000) attempt = 0;
        clearTimeout(timer);
        timer = setTimeout(reopen, retryWait(attempt++));
      });
    }

    function reopen() {
      stream.unsubscribe();
      open();
      if (!after) latest().onGap?.();
    }

    open();
    return () => {
      clearTimeout(timer);
      stream.unsubscribe();
    };
  }, [subscription, variables, pause]);
}
