import { CombinedGraphQLErrors } from '@apollo/client';
import { useMutation, useQuery, useSubscription } from '@apollo/client/react';
import { InboxList } from '../common/InboxList';
import { Approve, applyChange, InboxChanged, InboxPage, type Item, UploadDocument } from '../common/inbox';
import { cursorExpired } from '../common/socket';

export function Inbox() {
  const page = useQuery(InboxPage);
  const changes = useSubscription(InboxChanged, {
    variables: { after: page.data?.inbox.logCursor },
    skip: !page.data || page.loading,
    onData({ client, data: { data } }) {
      if (data) client.cache.updateQuery({ query: InboxPage }, (old) => old && applyChange(old, data.inboxChanged));
    },
    onError(error) {
      // Once the page has been read again, a new subscription starts from its cursor.
      if (CombinedGraphQLErrors.is(error) && cursorExpired(error.errors)) page.refetch();
    },
  });

  const [upload] = useMutation(UploadDocument);
  const [approveItem] = useMutation(Approve);

  // The subscription then takes the item off the list.
  async function approve({ id, instance }: Item, file: File | undefined) {
    const uploaded = file && (await upload({ variables: { file } }));
    const documents = uploaded?.data ? [uploaded.data.uploadDocument.document.id] : [];
    await approveItem({ variables: { id, dataRevision: instance.dataRevision, documents } });
  }

  return <InboxList items={page.data?.inbox.nodes} error={page.error ?? changes.error} approve={approve} />;
}
