import { expect, test } from 'vitest';
import { maxUndo, record, redo, startHistory, typingPause, undo } from './history';

test('undo and redo walk through the texts, and a change drops what was undone', () => {
  const history = record(record(startHistory('a'), 'b'), 'c');
  expect(undo(undo(undo(history))).text).toBe('a');
  expect(redo(undo(history)).text).toBe('c');
  expect(redo(record(undo(history), 'd')).text).toBe('d');
});

test('typing in one place is one change, until a pause or another place', () => {
  let history = startHistory('');
  history = record(history, 'a', { subject: 'name', at: 0 });
  history = record(history, 'ab', { subject: 'name', at: 100 });
  history = record(history, 'abc', { subject: 'name', at: 100 + typingPause });
  history = record(history, 'abcd', { subject: 'title', at: 101 + typingPause });
  expect(history.past).toEqual(['', 'ab', 'abc']);
});

test('the oldest texts are forgotten', () => {
  let history = startHistory('0');
  for (let text = 1; text <= maxUndo + 5; text++) history = record(history, String(text));
  expect(history.past).toHaveLength(maxUndo);
  expect(history.past[0]).toBe('5');
});
