import { initGraphQLTada } from 'gql.tada';
import type { introspection } from './schema';

/** Parses an operation, and infers its result and variables from the server's schema. */
export const graphql = initGraphQLTada<{
  introspection: introspection;
  disableMasking: true;
  scalars: { ID: string; Cursor: string; DateTime: string; Date: string; JSON: unknown; Upload: File };
}>();

export type { ResultOf, VariablesOf } from 'gql.tada';

/** An enumeration or an input type of the schema, by name. */
export type Schema<Name extends Parameters<typeof graphql.scalar>[0]> = ReturnType<typeof graphql.scalar<Name>>;
