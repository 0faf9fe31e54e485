import { expect, test } from 'vitest';
import { bucketsOf, roundUp } from './volume';

const days = (count: number) =>
  Array.from({ length: count }, (_, day) => ({ date: `day ${day}`, submitted: 2, ended: 1 }));

test('a long period is shown by weeks that end on its last day, and loses nothing', () => {
  expect(bucketsOf(days(30))).toHaveLength(30);
  const weeks = bucketsOf(days(90));
  expect(weeks.at(-1)).toEqual({ from: 'day 83', to: 'day 89', submitted: 14, ended: 7 });
  expect(weeks.reduce((sum, week) => sum + week.submitted, 0)).toBe(180);
});

test('a scale ends at a round, even number', () => {
  expect([0, 1, 7, 19, 21, 130, 4001].map(roundUp)).toEqual([2, 2, 8, 20, 40, 140, 6000]);
});
