import { graphql } from 'relay-runtime';

export const item = graphql`
  fragment operations_item on WorkItem @refetchable(queryName: "ItemRefetchQuery") {
    state
    dueAt
    viewerActions
    instance { title data initiator { name } }
  }
`;

export const inbox = graphql`
  fragment operations_inbox on Query
  @argumentDefinitions(first: { type: "Int", defaultValue: 20 }, after: { type: "Cursor" })
  @refetchable(queryName: "InboxPageQuery") {
    inbox(first: $first, after: $after) @connection(key: "operations_inbox") {
      logCursor
      edges { node { ...operations_item } }
    }
  }
`;

export const log = graphql`
  fragment operations_log on Instance
  @argumentDefinitions(last: { type: "Int", defaultValue: 20 }, before: { type: "Cursor" })
  @refetchable(queryName: "LogPageQuery") {
    log(last: $last, before: $before) @connection(key: "operations_log") {
      edges { node { at summary } }
    }
  }
`;

export const approve = graphql`
  mutation operationsApproveMutation($input: ApproveWorkItemInput!) {
    approveWorkItem(input: $input) { workItem { ...operations_item } }
  }
`;

export const changes = graphql`
  subscription operationsInboxSubscription($after: Cursor) {
    inboxChanged(after: $after) {
      cursor
      kind
      workItemId
      workItem { ...operations_item }
      counts { decisions }
    }
  }
`;
