import { FileInput, ScrollArea, Stack, Text } from '@mantine/core';
import { FileCode } from 'lucide-react';
import { useState } from 'react';
import { fetchOnce } from '@/api/client';
import { sentence } from '@/api/errors';
import { graphql, type ResultOf } from '@/api/graphql';
import { useAction } from '@/api/useAction';
import { ErrorNote } from '@/ui/ErrorNote';
import { FormDialog } from '@/ui/FormDialog';
import { Loading } from '@/ui/States';
import { Tag } from '@/ui/Tag';
import { applyEdits, set } from '../model/edit';
import { readText } from './files';
import { t } from './messages';
import type { DraftState } from './useDraft';

const ImportBpmnQuery = graphql(`
  query ImportBpmn($xml: String!) {
    importBpmn(xml: $xml) { source findings { kind elementId elementName message } }
  }
`);

type Imported = ResultOf<typeof ImportBpmnQuery>['importBpmn'];

async function convert(file: File, workflowKey: string): Promise<Imported> {
  const text = await readText(file);
  if (!text.trimStart().startsWith('<')) return { source: text, findings: [] };
  const { source, findings } = (await fetchOnce(ImportBpmnQuery, { xml: text })).importBpmn;
  // The key that a process id suggests would make another workflow of it.
  return { source: applyEdits(source, [set(['key'], workflowKey)]), findings };
}

/** Replaces the draft with a definition from a file, or with what a BPMN file converts to. */
export function ImportDialog({
  workflowKey,
  draft,
  onClose,
}: {
  workflowKey: string;
  draft: DraftState;
  onClose: () => void;
}) {
  const [imported, setImported] = useState<Imported>();
  const reading = useAction(async (file: File | null) => {
    setImported(undefined);
    if (file) setImported(await convert(file, workflowKey));
  });
  const replace = async () => draft.change((text) => imported?.source ?? text);

  return (
    <FormDialog
      title={t.openFile}
      submitLabel={t.replaceDraft}
      size="lg"
      disabled={!imported}
      onSubmit={replace}
      onClose={onClose}
    >
      <FileInput
        accept=".yaml,.yml,.json,.bpmn,.bpmn2,.xml"
        label={t.file}
        placeholder={t.pickFile}
        description={t.fileHelp}
        leftSection={<FileCode />}
        disabled={reading.pending}
        onChange={reading.run}
      />
      {reading.pending && <Loading />}
      <ErrorNote error={reading.error} />
      {!!imported?.findings.length && <Findings findings={imported.findings} />}
    </FormDialog>
  );
}

function Findings({ findings }: Pick<Imported, 'findings'>) {
  return (
    <ScrollArea.Autosize mah="45vh" type="auto" viewportProps={{ tabIndex: 0 }}>
      <Stack gap="xs">
        {findings.map(({ kind, elementId, elementName, message }) => (
          <div key={elementId + message}>
            <Text fw={500}>
              {elementName || elementId} <Tag tone={kind === 'UNBOUND' ? 'warning' : 'muted'}>{t.findings[kind]}</Tag>
            </Text>
            <Text c="dimmed">{sentence(message)}</Text>
          </div>
        ))}
      </Stack>
    </ScrollArea.Autosize>
  );
}
