import { ApolloProvider } from '@apollo/client/react';
import { start } from '../common/start';
import { createClient } from './client';
import { Inbox } from './Inbox';

start((token) => (
  <ApolloProvider client={createClient(token)}>
    <Inbox />
  </ApolloProvider>
));
