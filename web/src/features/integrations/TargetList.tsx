import { Button, Text } from '@mantine/core';
import { type LucideIcon, Plus } from 'lucide-react';
import { type ComponentType, useState } from 'react';
import { type DocumentInput, useQuery } from 'urql';
import { mutate } from '@/api/client';
import { t as common } from '@/i18n/common';
import { FormDialog } from '@/ui/FormDialog';
import { EditMenu } from '@/ui/RowMenu';
import { Empty, Loaded } from '@/ui/States';
import { type Column, Detail, RowLink, Table } from '@/ui/Table';
import { Frame } from './Frame';
import { t } from './messages';
import type { Target, TargetProps } from './TargetDialog';

interface TargetListProps<Row extends Target> {
  kind: 'endpoints' | 'webhooks' | 'servers';
  icon: LucideIcon;
  query: DocumentInput<{ targets: Row[] }, Record<string, never>>;
  deletion: DocumentInput<unknown, { name: string }>;
  columns: Column<Row>[];
  dialog: ComponentType<TargetProps<Row>>;
}

/** The page of endpoints, of webhooks or of other servers. */
export function TargetList<Row extends Target>({
  kind,
  icon,
  query: document,
  deletion,
  columns,
  dialog: Dialog,
}: TargetListProps<Row>) {
  const query = useQuery({ query: document, variables: {} });
  const [editing, setEditing] = useState<{ target?: Row }>();
  const [deleting, setDeleting] = useState<Row>();
  const words = t[kind];
  const allColumns: Column<Row>[] = [
    {
      title: t.name,
      cell: (target) => (
        <RowLink onClick={() => setEditing({ target })}>
          {target.name}
          <Detail>{target.url}</Detail>
        </RowLink>
      ),
    },
    ...columns,
    {
      title: common.more,
      actions: true,
      cell: (target) => (
        <EditMenu of={target.name} onEdit={() => setEditing({ target })} onDelete={() => setDeleting(target)} />
      ),
    },
  ];
  const add = (
    <Button size="xs" leftSection={<Plus size={14} />} onClick={() => setEditing({})}>
      {words.add}
    </Button>
  );

  return (
    <Frame tab={kind} actions={add}>
      <Loaded query={query}>
        {({ targets }) => (
          <>
            {targets.length > 0 ? (
              <Table label={t.tabs[kind]} columns={allColumns} rows={targets} />
            ) : (
              <Empty icon={icon} title={words.none} hint={words.purpose} />
            )}
            {editing && <Dialog target={editing.target} existing={targets} onClose={() => setEditing(undefined)} />}
          </>
        )}
      </Loaded>
      {deleting && (
        <FormDialog
          danger
          title={`${common.delete}: ${deleting.name}`}
          submitLabel={common.delete}
          onSubmit={() => mutate(deletion, { name: deleting.name })}
          onClose={() => setDeleting(undefined)}
        >
          <Text>{words.deleteHelp}</Text>
        </FormDialog>
      )}
    </Frame>
  );
}
