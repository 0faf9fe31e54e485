import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';
import { useQuery } from 'urql';
import { graphql } from '@/api/graphql';
import type { Data } from '@/features/form/data';
import { PlannedStepFields } from '@/features/route/PlannedRoute';

const PreviewQuery = graphql(
  `
  query Preview($workflow: String!, $data: JSON, $onBehalfOf: String) {
    previewData(workflow: $workflow, data: $data, onBehalfOf: $onBehalfOf)
    previewRoute(workflow: $workflow, data: $data, onBehalfOf: $onBehalfOf) { ...PlannedStepFields }
  }
`,
  [PlannedStepFields],
);

/** What the server makes of a form as it stands: computed fields, the route, and values that do not fit. */
export function usePreview(workflow: string | undefined, data: Data, onBehalfOf: string | null) {
  // A preview is of a new request, whose rows have no ids.
  const now = JSON.stringify(data, (key, value) => (key === '_id' ? undefined : value));
  const [settled] = useDebouncedValue(now, 350);
  const [result] = useQuery({
    query: PreviewQuery,
    variables: { workflow: workflow ?? '', data: JSON.parse(settled), onBehalfOf },
    pause: !workflow,
  });
  const [last, setLast] = useState(result.data);
  if (result.data && result.data !== last) setLast(result.data);

  return { route: last?.previewRoute, computed: last?.previewData as Data | undefined, error: result.error };
}
