import {
  type AnyVariables,
  Client,
  cacheExchange,
  type DocumentInput,
  fetchExchange,
  makeOperation,
  mapExchange,
  subscriptionExchange,
} from 'urql';
import { errorCode } from './errors';
import { sessionEvents, socket } from './socket';

export const client = new Client({
  url: '/graphql',
  preferGetMethod: false,
  requestPolicy: 'cache-and-network',
  // By default urql also accepts an event stream, which a single answer has no use for.
  fetchOptions: { headers: { accept: 'application/graphql-response+json, application/json' } },
  exchanges: [
    mapExchange({
      // One command can change any list or count, so every mutation refreshes every query on screen,
      // except those that ask for the cache first: names and documents.
      onOperation: (operation) =>
        operation.kind === 'subscription' || operation.context.requestPolicy === 'cache-first'
          ? operation
          : makeOperation(operation.kind, operation, { ...operation.context, additionalTypenames: ['Everything'] }),
      onError(error) {
        if (errorCode(error) === 'UNAUTHENTICATED') sessionEvents.dispatchEvent(new Event('expired'));
      },
    }),
    cacheExchange,
    fetchExchange,
    subscriptionExchange({
      forwardSubscription: (request) => ({
        subscribe: (sink) => ({ unsubscribe: socket.subscribe({ ...request, query: request.query ?? '' }, sink) }),
      }),
    }),
  ],
});

/** Runs a mutation, and throws if it is refused. */
export async function mutate<Data, Variables extends AnyVariables>(
  mutation: DocumentInput<Data, Variables>,
  variables: Variables,
): Promise<Data> {
  const { data, error } = await client.mutation(mutation, variables);
  if (error) throw error;
  return data as Data;
}

/** Runs a query once, past the cache, and throws if it fails. */
export async function fetchOnce<Data, Variables extends AnyVariables>(
  query: DocumentInput<Data, Variables>,
  variables: Variables,
): Promise<Data> {
  const { data, error } = await client.query(query, variables, { requestPolicy: 'network-only' });
  if (error) throw error;
  return data as Data;
}
