import type { TadaDocumentNode } from 'gql.tada';
import { print } from 'graphql';
import { graphql } from './graphql';

/** Returns a function that runs operations with plain `fetch`, and throws if one is refused. */
export function requester(url: string, token?: string) {
  return async <Data, Variables>(operation: TadaDocumentNode<Data, Variables>, variables: Variables): Promise<Data> => {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
      body: JSON.stringify({ query: print(operation), variables }),
    });
    if (!response.headers.get('content-type')?.includes('json')) {
      throw new Error(`${url} answered ${response.status}. Is Countersign running?`);
    }
    const { data, errors } = await response.json();
    if (errors) throw new Error(errors[0].message, { cause: errors[0].extensions });
    return data;
  };
}

const SignIn = graphql(`
  mutation SignIn($username: String!, $password: String!) {
    signIn(input: { username: $username, password: $password }) { token }
  }
`);

/** Returns the token of a new session. */
export async function signIn(url: string, username: string, password: string) {
  const data = await requester(url)(SignIn, { username, password });
  return data.signIn.token;
}
