import { ApolloClient, ApolloLink, InMemoryCache } from '@apollo/client';
import { GraphQLWsLink } from '@apollo/client/link/subscriptions';
import UploadHttpLink from 'apollo-upload-client/UploadHttpLink.mjs';
import { createSocket } from '../common/socket';

export function createClient(token: string) {
  return new ApolloClient({
    // A connection has no id, and a new list of items replaces the old one.
    cache: new InMemoryCache({ typePolicies: { Query: { fields: { inbox: { merge: false } } } } }),
    link: ApolloLink.split(
      ({ operationType }) => operationType === 'subscription',
      new GraphQLWsLink(createSocket(token)),
      new UploadHttpLink({ uri: '/graphql', headers: { authorization: `Bearer ${token}` } }),
    ),
  });
}
