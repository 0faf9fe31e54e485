import { PasswordInput, TagsInput, TextInput } from '@mantine/core';
import { Server } from 'lucide-react';
import { mutate } from '@/api/client';
import { graphql } from '@/api/graphql';
import { useWorkflowOptions } from '@/api/useWorkflowOptions';
import { t as common } from '@/i18n/common';
import { formatList } from '@/i18n/format';
import { FormDialog } from '@/ui/FormDialog';
import type { Column } from '@/ui/Table';
import { fixedIf, useFields } from '@/ui/useFields';
import { t } from './messages';
import { freeName, type Target, type TargetProps } from './TargetDialog';
import { TargetList } from './TargetList';

const EnginesQuery = graphql(`
  query Engines { targets: engines { id name url workflows } }
`);

const SaveEngine = graphql(`
  mutation SaveEngine($input: SaveEngineInput!) { saveEngine(input: $input) { engine { id } } }
`);

const DeleteEngine = graphql(`
  mutation DeleteEngine($name: String!) { deleteEngine(input: { name: $name }) }
`);

const columns: Column<Target>[] = [
  { title: t.workflows, secondary: true, cell: (server) => formatList(server.workflows) },
];

function ServerDialog({ target, existing, onClose }: TargetProps<Target>) {
  const workflowKeys = useWorkflowOptions().map(({ value }) => value);
  const { values, bind, text } = useFields({
    name: target?.name ?? '',
    url: target?.url ?? '',
    workflows: target?.workflows ?? [],
    token: '',
  });

  async function save() {
    const name = target?.name ?? freeName(values.name, existing);
    await mutate(SaveEngine, { input: { ...values, name, token: values.token || undefined } });
  }

  return (
    <FormDialog
      title={target?.name ?? t.servers.add}
      submitLabel={common.save}
      size="lg"
      onSubmit={save}
      onClose={onClose}
    >
      <TextInput required data-autofocus label={t.name} {...fixedIf(target)} {...text('name')} />
      <TextInput required type="url" label="URL" placeholder="https://approvals.example.com/graphql" {...text('url')} />
      <TagsInput label={t.workflows} description={t.servers.workflowsHelp} data={workflowKeys} {...bind('workflows')} />
      <PasswordInput
        required={!target}
        autoComplete="new-password"
        label={t.token}
        description={t.tokenHelp}
        placeholder={target && t.unchanged}
        {...text('token')}
      />
    </FormDialog>
  );
}

export function ServersPage() {
  return (
    <TargetList
      kind="servers"
      icon={Server}
      query={EnginesQuery}
      deletion={DeleteEngine}
      columns={columns}
      dialog={ServerDialog}
    />
  );
}
