import { Textarea } from '@mantine/core';
import { useState } from 'react';
import { useQuery } from 'urql';
import { Redirect } from 'wouter';
import { mutate } from '@/api/client';
import { graphql, type ResultOf } from '@/api/graphql';
import type { Data } from '@/features/form/data';
import { AttachmentFields } from '@/features/form/spec';
import { UpdateData } from '@/features/request/mutations';
import { SentBack } from '@/features/request/SentBack';
import { t as common } from '@/i18n/common';
import { Page } from '@/ui/Page';
import { Loaded, NotFound } from '@/ui/States';
import { Composer } from './Composer';
import { t } from './messages';

const EditFormQuery = graphql(
  `
  query EditForm($id: ID!) {
    instance(id: $id) {
      id reference state data dataRevision viewerActions viewerCanEdit
      definition {
        id name description startHidden
        attachments { ...AttachmentFields }
        workflow { id key }
      }
    }
  }
`,
  [AttachmentFields],
);

const Submit = graphql(`
  mutation Submit($input: SubmitInstanceInput!) {
    submitInstance(input: $input) { instance { id } }
  }
`);

function Form({ request }: { request: NonNullable<ResultOf<typeof EditFormQuery>['instance']> }) {
  const { id, definition, dataRevision } = request;
  const [comment, setComment] = useState('');
  const stored = request.data as Data;
  const draft = request.state === 'DRAFT';
  if (!request.viewerActions.includes('SUBMIT')) return <Redirect href={`/requests/${id}`} replace />;

  async function send(data: Data, submit: boolean) {
    if (submit) await mutate(Submit, { input: { id, data, comment } });
    else await mutate(UpdateData, { input: { id, data, dataRevision } });
    return id;
  }

  return (
    <Composer
      name={`${id}.${dataRevision}`}
      definition={definition}
      subject={{ workflow: definition.workflow.key, id }}
      initial={stored}
      editable={request.viewerCanEdit}
      hidden={definition.startHidden}
      submitLabel={draft ? t.submit : t.resubmit}
      saveLabel={draft ? t.saveDraft : common.save}
      onSend={send}
      above={!draft && <SentBack id={id} />}
      below={
        !draft && (
          <Textarea
            label={t.comment}
            autosize
            minRows={2}
            value={comment}
            onChange={({ target }) => setComment(target.value)}
          />
        )
      }
    />
  );
}

/** The form of a draft, or of a request that was sent back. */
export default function EditRequest({ id }: { id: string }) {
  // The form copies the data once, so it must not start from a cached answer.
  const query = useQuery({ query: EditFormQuery, variables: { id }, requestPolicy: 'network-only' });
  const parent = { title: query[0].data?.instance?.reference ?? '…', href: `/requests/${id}` };
  return (
    <Page title={common.edit} parent={parent} width="wide">
      <Loaded query={query}>{({ instance }) => (instance ? <Form request={instance} /> : <NotFound />)}</Loaded>
    </Page>
  );
}
