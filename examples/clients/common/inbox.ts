import type { ResultOf } from 'gql.tada';
import { graphql } from './graphql';

const Item = graphql(`
  fragment Item on WorkItem {
    id
    viewerActions
    instance { id reference title dataRevision }
  }
`);

export type Item = ResultOf<typeof Item>;

export const InboxPage = graphql(
  `query InboxPage {
    inbox(first: 50) { logCursor nodes { ...Item } }
  }`,
  [Item],
);

export const InboxChanged = graphql(
  `subscription InboxChanged($after: Cursor) {
    inboxChanged(after: $after) { cursor kind workItemId workItem { ...Item } }
  }`,
  [Item],
);

export const UploadDocument = graphql(`
  mutation UploadDocument($file: Upload!) {
    uploadDocument(input: { file: $file }) { document { id } }
  }
`);

/** With `dataRevision`, the approval is refused if the request has changed since it was shown. */
export const Approve = graphql(`
  mutation Approve($id: ID!, $dataRevision: Int!, $documents: [ID!]) {
    approveWorkItem(input: { id: $id, dataRevision: $dataRevision, documents: $documents }) { workItem { id } }
  }
`);

export type Page = ResultOf<typeof InboxPage>;
export type Change = ResultOf<typeof InboxChanged>['inboxChanged'];

/**
 * Returns the page after a change. It goes by id, as the first changes may be ones that the page shows already.
 * UPDATED needs nothing here: a normalized cache finds the item by itself.
 */
export function applyChange(page: Page, { kind, workItemId, workItem }: Change): Page {
  if (kind === 'UPDATED') return page;
  const others = page.inbox.nodes.filter((item) => item.id !== workItemId);
  return { inbox: { ...page.inbox, nodes: kind === 'ADDED' && workItem ? [workItem, ...others] : others } };
}
