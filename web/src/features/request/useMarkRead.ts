import { useEffect, useState } from 'react';
import { client } from '@/api/client';
import { graphql } from '@/api/graphql';
import type { OwnItem } from './request';

const MarkRead = graphql(`
  mutation MarkRead($id: ID!) { markWorkItemRead(input: {id: $id}) { __typename } }
`);

/** Marks the viewer's items read. That closes a notice, so this returns the one that the page was opened with. */
export function useMarkRead(items: OwnItem[]) {
  const [notice] = useState(items.find(({ kind }) => kind === 'NOTICE'));
  const unread = items.find(({ readAt }) => !readAt)?.id;
  useEffect(() => {
    // Should this fail, the item merely stays unread.
    if (unread) client.mutation(MarkRead, { id: unread }).toPromise();
  }, [unread]);
  return notice;
}
