import { initGraphQLTada } from 'gql.tada';
import type { introspection } from './schema';

/** Parses an operation, and infers its result and variables from the server's schema. */
export const graphql = initGraphQLTada<{
  introspection: introspection;
  disableMasking: true;
  scalars: { Cursor: string; DateTime: string; JSON: unknown; Upload: File };
}>();
