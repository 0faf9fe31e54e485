import { useEffect, useState } from 'react';
import { client } from './client';
import { graphql } from './graphql';

const NameQuery = graphql(`
  query Name($username: String!) {
    user(username: $username) { id name }
  }
`);

/** Looks up the names of people whom form data knows by username. Until one arrives, the username stands in. */
export function useNames(usernames: readonly string[]) {
  const [names, setNames] = useState(new Map<string, string>());
  const wanted = JSON.stringify(usernames);

  useEffect(() => {
    const lookups = (JSON.parse(wanted) as string[]).map((username) =>
      client.query(NameQuery, { username }, { requestPolicy: 'cache-first' }).subscribe(({ data }) => {
        const name = data?.user?.name;
        if (name) setNames((known) => new Map(known).set(username, name));
      }),
    );
    return () => {
      for (const lookup of lookups) lookup.unsubscribe();
    };
  }, [wanted]);

  return (username: string) => names.get(username) ?? username;
}
