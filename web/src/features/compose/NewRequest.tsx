import { Lock } from 'lucide-react';
import { useState } from 'react';
import { useQuery } from 'urql';
import { mutate } from '@/api/client';
import { graphql, type ResultOf } from '@/api/graphql';
import { useIdempotencyKey } from '@/api/useIdempotencyKey';
import { blankData, type Data } from '@/features/form/data';
import { AttachmentFields } from '@/features/form/spec';
import { Page } from '@/ui/Page';
import { PersonPicker } from '@/ui/PeoplePicker';
import { Empty, Loaded, NotFound } from '@/ui/States';
import { Composer } from './Composer';
import { t } from './messages';

const StartFormQuery = graphql(
  `
  query StartForm($key: String!) {
    workflow(key: $key) {
      id key name viewerCanStart viewerCanStartForOthers
      current { id version name description startEditable startHidden attachments { ...AttachmentFields } }
    }
  }
`,
  [AttachmentFields],
);

const Start = graphql(`
  mutation Start($input: StartInstanceInput!) {
    startInstance(input: $input) { instance { id } }
  }
`);

function Form({ workflow }: { workflow: NonNullable<ResultOf<typeof StartFormQuery>['workflow']> }) {
  const { key, current, viewerCanStart, viewerCanStartForOthers } = workflow;
  const [onBehalfOf, setOnBehalfOf] = useState<string | null>(null);
  const [idempotencyKey] = useIdempotencyKey();
  if (!viewerCanStart && !viewerCanStartForOthers)
    return <Empty icon={Lock} title={t.cannotStart} hint={t.cannotStartHint} />;

  async function start(data: Data, submit: boolean) {
    const input = { workflow: key, version: current.version, data, onBehalfOf, draft: !submit, idempotencyKey };
    return (await mutate(Start, { input })).startInstance.instance.id;
  }

  return (
    <Composer
      name={key}
      definition={current}
      subject={{ workflow: key, onBehalfOf }}
      initial={blankData(current.attachments)}
      editable={current.startEditable}
      hidden={current.startHidden}
      submitLabel={t.submit}
      saveLabel={t.saveDraft}
      onSend={start}
      above={
        viewerCanStartForOthers && (
          <PersonPicker
            label={t.onBehalfOf}
            placeholder={viewerCanStart ? t.myself : undefined}
            required={!viewerCanStart}
            value={onBehalfOf}
            onChange={setOnBehalfOf}
          />
        )
      }
    />
  );
}

export default function NewRequest({ workflowKey }: { workflowKey: string }) {
  const query = useQuery({ query: StartFormQuery, variables: { key: workflowKey } });
  return (
    <Page
      title={query[0].data?.workflow?.name ?? workflowKey}
      parent={{ title: t.newRequest, href: '/new' }}
      width="wide"
    >
      <Loaded query={query}>{({ workflow }) => (workflow ? <Form workflow={workflow} /> : <NotFound />)}</Loaded>
    </Page>
  );
}
