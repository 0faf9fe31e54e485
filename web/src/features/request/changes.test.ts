import { expect, test } from 'vitest';
import { netChanges } from './changes';

const change = (path: string, before: unknown, after: unknown) => ({ path, before, after });

test('joins the changes to one field, and drops those that were taken back', () => {
  const changes = [
    change('po.total', '1', '2'),
    change('quotes', ['a'], ['b']),
    change('po.total', '2', '3'),
    change('quotes', ['b'], ['a']),
  ];
  expect(netChanges(changes)).toEqual([change('po.total', '1', '3')]);
});

test('keeps a deleted row apart from the row that took its number', () => {
  const changes = [change('lines.0.amount', '5', null), change('lines.0.amount', null, '5')];
  expect(netChanges(changes)).toEqual(changes);
});
