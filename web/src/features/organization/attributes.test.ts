import { expect, test } from 'vitest';
import { attributeChanges, attributeRows } from './attributes';

const stored = { limit: 5000, costCentre: '0100', signs: false };

test('attributes that were not touched are not sent', () => {
  expect(attributeChanges(stored, attributeRows(stored))).toEqual({});
});

test('a changed attribute keeps its type, and a renamed one is removed', () => {
  const rows = attributeRows(stored).map((row) =>
    row.name === 'limit' ? { ...row, text: '0' } : { ...row, name: `${row.name}2` },
  );
  expect(attributeChanges(stored, rows)).toEqual({
    limit: 0,
    costCentre: null,
    costCentre2: '0100',
    signs: null,
    signs2: false,
  });
});
