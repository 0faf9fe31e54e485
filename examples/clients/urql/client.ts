import { cacheExchange } from '@urql/exchange-graphcache';
import { Client, fetchExchange, subscriptionExchange } from 'urql';
import { applyChange, type Change, InboxPage } from '../common/inbox';
import { createSocket } from '../common/socket';

export function createClient(token: string) {
  const socket = createSocket(token);
  return new Client({
    url: '/graphql',
    fetchOptions: { headers: { authorization: `Bearer ${token}` } },
    exchanges: [
      cacheExchange({
        // A change has no id to be stored by.
        keys: { InboxChange: () => null },
        updates: {
          Subscription: {
            inboxChanged({ inboxChanged }, _, cache) {
              cache.updateQuery({ query: InboxPage }, (old) => old && applyChange(old, inboxChanged as Change));
            },
          },
        },
      }),
      // It sends an operation with a file as a multipart request.
      fetchExchange,
      subscriptionExchange({
        forwardSubscription: ({ query = '', variables }) => ({
          subscribe: (sink) => ({ unsubscribe: socket.subscribe({ query, variables }, sink) }),
        }),
      }),
    ],
  });
}
