import { ActionIcon, Button, Group, Input, Select, Stack, TextInput } from '@mantine/core';
import { Plus, X } from 'lucide-react';
import { t as common } from '@/i18n/common';
import { optionsFrom } from '@/ui/options';
import type { AttributeRow } from './attributes';
import { t } from './peopleMessages';

const types = optionsFrom(t.attributeTypes);
const truths = [
  { value: 'true', label: common.yes },
  { value: 'false', label: common.no },
];

export function AttributesInput({
  rows,
  onChange,
}: {
  rows: AttributeRow[];
  onChange: (rows: AttributeRow[]) => void;
}) {
  const add = () => onChange([...rows, { id: (rows.at(-1)?.id ?? 0) + 1, name: '', type: 'number', text: '' }]);
  return (
    <Input.Wrapper label={t.attributes} labelElement="div" description={t.attributesHelp}>
      <Stack gap={6} mb={6} align="start">
        {rows.map((row, index) => {
          const change = (part: Partial<AttributeRow>) => onChange(rows.with(index, { ...row, ...part }));
          const value = { required: true, flex: 1, 'aria-label': t.value };
          return (
            <Group key={row.id} gap={6} wrap="nowrap" w="100%">
              <TextInput
                required
                flex={1}
                aria-label={t.name}
                placeholder="limit"
                value={row.name}
                onChange={({ target }) => change({ name: target.value })}
              />
              <Select
                w={110}
                aria-label={t.type}
                data={types}
                value={row.type}
                onChange={(type) =>
                  type && change({ type: type as AttributeRow['type'], text: type === 'boolean' ? 'true' : row.text })
                }
              />
              {row.type === 'boolean' ? (
                <Select {...value} data={truths} value={row.text} onChange={(text) => text && change({ text })} />
              ) : (
                <TextInput
                  {...value}
                  type={row.type === 'number' ? 'number' : 'text'}
                  step="any"
                  value={row.text}
                  onChange={({ target }) => change({ text: target.value })}
                />
              )}
              <ActionIcon aria-label={common.remove} onClick={() => onChange(rows.toSpliced(index, 1))}>
                <X />
              </ActionIcon>
            </Group>
          );
        })}
        <Button size="xs" variant="default" leftSection={<Plus size={14} />} onClick={add}>
          {t.addAttribute}
        </Button>
      </Stack>
    </Input.Wrapper>
  );
}
