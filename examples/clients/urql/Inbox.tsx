import { useEffect } from 'react';
import { useMutation, useQuery, useSubscription } from 'urql';
import { InboxList } from '../common/InboxList';
import { Approve, InboxChanged, InboxPage, type Item, UploadDocument } from '../common/inbox';
import { cursorExpired } from '../common/socket';

export function Inbox() {
  const [page, refetch] = useQuery({ query: InboxPage });
  // The cache applies each change to the page.
  const [changes] = useSubscription({
    query: InboxChanged,
    variables: { after: page.data?.inbox.logCursor },
    pause: !page.data || page.fetching || page.stale,
  });
  useEffect(() => {
    // Once the page has been read again, a new subscription starts from its cursor.
    if (cursorExpired(changes.error?.graphQLErrors)) refetch({ requestPolicy: 'network-only' });
  }, [changes.error, refetch]);

  const [, upload] = useMutation(UploadDocument);
  const [, approveItem] = useMutation(Approve);

  // The subscription then takes the item off the list.
  async function approve({ id, instance }: Item, file: File | undefined) {
    const uploaded = file && (await upload({ file }));
    if (uploaded?.error) throw uploaded.error;
    const documents = uploaded?.data ? [uploaded.data.uploadDocument.document.id] : [];
    const { error } = await approveItem({ id, dataRevision: instance.dataRevision, documents });
    if (error) throw error;
  }

  return <InboxList items={page.data?.inbox.nodes} error={page.error ?? changes.error} approve={approve} />;
}
