import { Text, TextInput } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import { mutate } from '@/api/client';
import { graphql } from '@/api/graphql';
import { t as common } from '@/i18n/common';
import { formatDateTime } from '@/i18n/format';
import { FormDialog } from '@/ui/FormDialog';
import { Note } from '@/ui/Note';
import { toast } from '@/ui/toast';
import { useFields } from '@/ui/useFields';
import { t } from './messages';
import type { Workflow } from './workflow';

const SetRetention = graphql(`
  mutation SetRetention($input: SetRetentionInput!) { setRetention(input: $input) { workflow { id } } }
`);

const maxDays = 36_500;

/** Sets how long finished requests are kept, and says beforehand which of them that deletes. */
export function RetentionDialog({ workflow, onClose }: { workflow: Workflow; onClose: () => void }) {
  const { values, text } = useFields({ days: String(workflow.retentionDays ?? ''), reason: '' });
  const days = values.days === '' ? null : Number(values.days);
  const cutoff = days && days > 0 && days <= maxDays && new Date(Date.now() - days * 86_400_000).toISOString();

  async function save() {
    await mutate(SetRetention, { input: { workflow: workflow.key, days, reason: values.reason } });
    toast(common.saved);
  }

  return (
    <FormDialog
      title={`${t.retention}: ${workflow.name}`}
      submitLabel={common.save}
      danger={days !== null}
      onSubmit={save}
      onClose={onClose}
    >
      <Text>{t.retentionHelp}</Text>
      <TextInput
        data-autofocus
        type="number"
        min={1}
        max={maxDays}
        label={t.daysKept}
        placeholder={t.forEver}
        {...text('days')}
      />
      {!!cutoff && (
        <Note tone="warning" icon={TriangleAlert}>
          {t.deletesBefore(formatDateTime(cutoff))}
        </Note>
      )}
      <TextInput required label={t.reason} {...text('reason')} />
    </FormDialog>
  );
}
