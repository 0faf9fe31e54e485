import { expect, test } from 'vitest';
import type { TableSpec } from '@/features/form/spec';
import { plainWords } from './plainWords';

const order: TableSpec = {
  __typename: 'TableSpec',
  key: 'order',
  label: 'Order',
  required: false,
  many: false,
  fields: [
    { key: 'total', label: 'Total', type: 'DECIMAL', required: false },
    { key: 'to', label: 'Charge to', type: 'DEPARTMENT', required: false },
  ],
};

test.each([
  ['Because order.total >= 0.5', 'Because “Total” is at least 0.5'],
  [
    'Because order.to != null && order.to != initiator.department',
    'Because “Charge to” is filled in and “Charge to” is not the requester’s department',
  ],
  ['Because order.to == "order.total > 5"', 'Because “Charge to” is "order.total > 5"'],
  ['Because no other branch of “A > B” applies', 'Because no other branch of “A > B” applies'],
  ['Because initiator.attributes.grade < 3', 'Because initiator.attributes.grade is less than 3'],
  ['the condition (person.attributes.limit ?? 0) >= order.total', 'the condition that their limit is at least “Total”'],
])('%s reads plainly', (reason, expected) => {
  expect(plainWords(reason, [order])).toBe(expected);
});
