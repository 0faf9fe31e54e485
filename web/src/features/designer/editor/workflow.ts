import { graphql, type ResultOf } from '@/api/graphql';

export const WorkflowQuery = graphql(`
  query DesignedWorkflow($key: String!) {
    workflow(key: $key) {
      id key name retired runningCount retentionDays viewerCanPublish viewerCanManage
      current { id version source publishedBy { id name } }
    }
  }
`);

export type Workflow = NonNullable<ResultOf<typeof WorkflowQuery>['workflow']>;
