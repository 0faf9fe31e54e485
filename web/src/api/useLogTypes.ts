import { gql, useQuery } from 'urql';
import type { Schema } from './graphql';

// The generated types leave introspection out.
const LogTypesQuery = gql<{ __type: { enumValues: { name: Schema<'LogEntryType'> }[] } }>`
  query LogTypes { __type(name: "LogEntryType") { enumValues { name } } }
`;

/** Every type of log entry that this server has. */
export function useLogTypes() {
  const [{ data }] = useQuery({ query: LogTypesQuery, requestPolicy: 'cache-first' });
  return data?.__type.enumValues.map(({ name }) => name) ?? [];
}
