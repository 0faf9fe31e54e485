import { Button, Checkbox, Group, TagsInput, Textarea, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useWorkflowOptions } from '@/api/useWorkflowOptions';
import { t as common } from '@/i18n/common';
import { formatList } from '@/i18n/format';
import { FormDialog } from '@/ui/FormDialog';
import { useFields } from '@/ui/useFields';
import { t } from './messages';

/** A URL that the server calls: an endpoint or a webhook. */
export interface Target {
  id: string;
  name: string;
  url: string;
  workflows: string[];
  headerNames: string[];
}

export interface TargetProps<Edited extends Target> {
  /** Undefined for a new one. */
  target?: Edited;
  existing: readonly Target[];
  onClose: () => void;
}

interface TargetDialogProps extends TargetProps<Target> {
  kind: 'endpoints' | 'webhooks';
  onSave: (input: {
    name: string;
    url: string;
    workflows: string[];
    secret?: string;
    headers?: unknown;
  }) => Promise<unknown>;
  children?: ReactNode;
}

const newSecret = () => `whsec_${btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(32))))}`;

/** Reads lines such as `Authorization: Bearer abc`. */
function readHeaders(text: string) {
  const lines = text.split('\n').filter((line) => line.trim());
  return Object.fromEntries(
    lines.map((line, index) => {
      const [, name, value] = /^\s*([^:\s]+)\s*:(.*)$/.exec(line) ?? [];
      if (!name) throw new Error(t.badHeader(index + 1));
      return [name, value?.trim()];
    }),
  );
}

export function TargetDialog({ kind, target, existing, onSave, onClose, children }: TargetDialogProps) {
  const words = t[kind];
  const hasHeaders = !!target?.headerNames.length;
  const { values, bind, text, set } = useFields({
    name: target?.name ?? '',
    url: target?.url ?? '',
    workflows: target?.workflows ?? [],
    secret: '',
    headers: '',
    keepHeaders: hasHeaders,
  });

  async function submit() {
    const { url, workflows, secret, headers, keepHeaders } = values;
    const name = values.name.trim();
    // Saving under a name that exists would replace what has it.
    if (!target && existing.some((other) => other.name.toLowerCase() === name.toLowerCase()))
      throw new Error(t.nameTaken);
    await onSave({
      name,
      url,
      workflows,
      secret: secret || undefined,
      headers: keepHeaders ? undefined : readHeaders(headers),
    });
  }

  return (
    <FormDialog
      title={target?.name ?? words.add}
      submitLabel={common.save}
      size="lg"
      onSubmit={submit}
      onClose={onClose}
    >
      <TextInput
        required
        data-autofocus
        readOnly={!!target}
        variant={target ? 'filled' : undefined}
        label={t.name}
        {...text('name')}
      />
      <TextInput required type="url" label="URL" placeholder="https://" {...text('url')} />
      {children}
      <TagsInput
        label={t.workflows}
        description={words.workflowsHelp}
        data={useWorkflowOptions().map(({ value }) => value)}
        {...bind('workflows')}
      />
      <Group gap={6} align="start" wrap="nowrap">
        <TextInput
          flex={1}
          autoComplete="off"
          spellCheck={false}
          required={kind === 'webhooks' && !target}
          label={t.secret}
          placeholder={target ? t.unchanged : 'whsec_…'}
          description={t.secretHelp}
          {...text('secret')}
        />
        <Button variant="default" h={34} mt={24} onClick={() => set('secret', newSecret())}>
          {t.generate}
        </Button>
      </Group>
      {hasHeaders && (
        <Checkbox
          label={t.keepHeaders(formatList(target.headerNames))}
          checked={values.keepHeaders}
          onChange={() => set('keepHeaders', !values.keepHeaders)}
        />
      )}
      {!values.keepHeaders && (
        <Textarea
          autosize
          minRows={2}
          spellCheck={false}
          label={t.headers}
          placeholder="Authorization: Bearer …"
          description={t.headersHelp}
          {...text('headers')}
        />
      )}
    </FormDialog>
  );
}
