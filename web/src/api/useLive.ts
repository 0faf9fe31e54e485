import { useEffect, useEffectEvent } from 'react';
import { type AnyVariables, CombinedError, type DocumentInput, stringifyDocument } from 'urql';
import { errorCode } from './errors';
import { retryWait, sessionEvents, socket } from './socket';

/** A subscription that has lasted this many milliseconds starts its retries afresh. */
const steadyAfter = 10_000;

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

/**
 * Keeps a subscription open. After a dropped connection it goes on from the last event it saw.
 * It bypasses urql, which would join two equal subscriptions and so deny the later one its replay.
 */
export function useLive<Data, Variables extends AnyVariables>(live: Live<Data, Variables>) {
  const latest = useEffectEvent(() => live);
  const { subscription, pause } = live;
  const variables = JSON.stringify(live.variables ?? {});

  useEffect(() => {
    if (pause) return;
    let after = latest().resume?.from;
    let attempt = 0;
    let timer: ReturnType<typeof setTimeout>;
    let openedAt = 0;
    let close: () => void;
    let active = true;

    function open() {
      openedAt = Date.now();
      close = socket.subscribe<Data>(
        { query: stringifyDocument(subscription), variables: { ...JSON.parse(variables), after } },
        {
          next({ data, errors }) {
            if (errors) noteRefusal(errors);
            if (!data || !active) return;
            after = latest().resume?.cursor(data);
            latest().onData(data);
          },
          error(failure) {
            if (Array.isArray(failure)) noteRefusal(failure);
            retry();
          },
          complete: retry,
        },
      );
    }

    function noteRefusal(errors: readonly object[]) {
      const code = errorCode(new CombinedError({ graphQLErrors: [...errors] }));
      if (code === 'CURSOR_EXPIRED') after = undefined;
      if (code === 'UNAUTHENTICATED') sessionEvents.dispatchEvent(new Event('expired'));
    }

    function retry() {
      if (!active) return;
      if (Date.now() - openedAt > steadyAfter) attempt = 0;
      clearTimeout(timer);
      timer = setTimeout(() => {
        open();
        if (!after) latest().onGap?.();
      }, retryWait(attempt++));
    }

    open();
    return () => {
      active = false;
      clearTimeout(timer);
      close();
    };
  }, [subscription, variables, pause]);
}
