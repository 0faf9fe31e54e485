import { graphql } from './graphql';
import { usePages } from './usePages';

const WorkflowNamesQuery = graphql(`
  query WorkflowNames($after: Cursor) {
    workflows(includeRetired: true, first: 200, after: $after) {
      nodes { id key name viewerSupervises }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

/** Every workflow, as the options of a picker by key. */
export function useWorkflowOptions() {
  const { nodes } = usePages(WorkflowNamesQuery, {}, (data) => data.workflows, { ahead: Infinity });
  return nodes.map(({ key, name, viewerSupervises }) => ({ value: key, label: name, viewerSupervises }));
}
