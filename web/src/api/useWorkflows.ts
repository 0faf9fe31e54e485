import { useQuery } from 'urql';
import { graphql } from './graphql';

const WorkflowsQuery = graphql(`
  query KnownWorkflows {
    workflows(includeRetired: true, first: 200) { nodes { id key name viewerSupervises } }
  }
`);

/** The workflows that the viewer knows of, for menus. */
export function useWorkflows() {
  const [{ data }] = useQuery({ query: WorkflowsQuery });
  return data?.workflows.nodes ?? [];
}
