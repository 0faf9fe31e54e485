import type { FormattedExecutionResult, GraphQLFormattedError } from 'graphql';
import { type Client, createClient, type Sink, type SubscribePayload } from 'graphql-ws';

type Result = FormattedExecutionResult<Record<string, unknown>, unknown>;

const pingEvery = 15_000;
const pongWithin = 5000;
const longestWait = 8000;

/**
 * Returns a graphql-ws client whose subscriptions outlive a lost connection and a restart of the server.
 * Each must take `$after` and select `cursor`. It then misses no event, and repeats none.
 */
export function createSocket(token: string): Client {
  let silence: ReturnType<typeof setTimeout> | undefined;
  const client = createClient({
    url: `${location.origin.replace(/^http/, 'ws')}/graphql`,
    connectionParams: { authorization: `Bearer ${token}` },
    // Its own retries would send each subscription's first cursor again.
    retryAttempts: 0,
    // A connection that a sleeping laptop or a proxy lost gives no sign but silence.
    keepAlive: pingEvery,
    on: {
      ping: (received) => {
        if (!received) silence = setTimeout(() => client.terminate(), pongWithin);
      },
      pong: () => clearTimeout(silence),
      closed: () => clearTimeout(silence),
    },
  });
  return { ...client, subscribe: (payload, sink) => resume(client, payload, sink as Sink<Result>) };
}

function resume(client: Client, payload: SubscribePayload, sink: Sink<Result>) {
  let after = payload.variables?.after;
  let attempts = 0;
  let ended = false;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let close: () => void;

  function open() {
    close = client.subscribe<Record<string, { cursor: string }>>(
      { ...payload, variables: { ...payload.variables, after } },
      {
        next(result) {
          const [event] = Object.values(result.data ?? {});
          if (!event) return giveUpUnlessPassing(result.errors ?? []);
          after = event.cursor;
          attempts = 0;
          sink.next(result);
        },
        error(failure) {
          if (Array.isArray(failure)) giveUpUnlessPassing(failure);
          else if ((failure as CloseEvent).reason === 'UNAUTHENTICATED') giveUpUnlessPassing([signedOut]);
          openLater();
        },
        complete: openLater,
      },
    );
  }

  /** The wait is random, so that a restarted server is not stormed. */
  function openLater() {
    if (!ended) timer = setTimeout(open, Math.random() * Math.min(500 * 2 ** attempts++, longestWait));
  }

  function giveUpUnlessPassing(errors: readonly GraphQLFormattedError[]) {
    if (ended || errors[0]?.extensions?.code === 'UNAVAILABLE') return;
    end();
    sink.next({ errors });
    sink.complete();
  }

  function end() {
    ended = true;
    clearTimeout(timer);
    close();
  }

  open();
  return end;
}

const signedOut = { message: 'The session has ended. Sign in again.', extensions: { code: 'UNAUTHENTICATED' } };

/** Whether a subscription cannot go on from its cursor, as after a restore. The page has to be read again. */
export const cursorExpired = (errors: readonly GraphQLFormattedError[] = []) =>
  errors.some((error) => error.extensions?.code === 'CURSOR_EXPIRED');
