import { expect, test } from 'vitest';
import { editablePart, isVisible, readNumber } from './data';
import type { AttachmentSpec } from './spec';

test.each([
  ['1,200.50', 'DECIMAL', '1200.50'],
  ['１２。５', 'DECIMAL', '12.5'],
  ['.5', 'DECIMAL', '0.5'],
  ['12.', 'DECIMAL', '12'],
  ['12,5', 'DECIMAL', '12,5'],
  ['0,125', 'DECIMAL', '0,125'],
  ['9999999999999999.99', 'DECIMAL', '9999999999999999.99'],
  [' -3 ', 'INTEGER', -3],
  ['1.5', 'INTEGER', '1.5'],
  ['9007199254740993', 'INTEGER', '9007199254740993'],
  [' ', 'INTEGER', null],
] as const)('reads %j as the %s %j', (typed, type, value) => {
  expect(readNumber(typed, type)).toBe(value);
});

const attachments: AttachmentSpec[] = [
  { __typename: 'TableSpec', key: 'order', label: '', required: false, many: false, fields: [] },
  { __typename: 'TableSpec', key: 'lines', label: '', required: false, many: true, fields: [] },
  { __typename: 'DocumentsSpec', key: 'quotes', label: '', required: false },
];

const data = {
  order: { supplier: 'Acme', total: '10.00', note: null },
  lines: [{ _id: '1', amount: '10.00', account: 'A' }],
  quotes: ['doc_1'],
};

test('sends only what is editable, and keeps row ids', () => {
  expect(editablePart(attachments, data, ['order.note', 'lines.account'])).toEqual({
    order: { note: null },
    lines: [{ _id: '1', account: 'A' }],
  });
});

test('tells a hidden field from an empty one', () => {
  expect(['order.note', 'order.margin', 'lines.cost', 'salary'].filter((path) => isVisible(data, path))).toEqual([
    'order.note',
  ]);
});
