import { describe, expect, test } from 'vitest';
import { Digits } from './digits';
import { applyEdits, duplicate, type Edit, insert, move, remove, set } from './edit';
import { Source } from './source';

const trip = `# Travel, as agreed with finance.
key: business-trip          # never changes
name: Business trip         # shown in the catalogue
summary: [trip.days,
          trip.budget]

attachments:
  - key: trip
    type: table
    fields:
      - {key: days,   type: integer}
      - {key: budget, type: decimal, max: 9999999999999999.90}

steps:
  # The manager knows the diary.
  - id: manager
    assignees: [{manager: 1}]

  # Only for large sums.
  - {id: board, when: "trip.budget > 5000", assignees: [{group: board}]}
`;

describe('an edit changes only its own lines', () => {
  const cases: [name: string, edit: Edit, from: string, to: string][] = [
    ['a value beside an aligned comment', set(['name'], 'Trip'), 'name: Business trip ', 'name: Trip          '],
    ['a quoted value', set(['steps', 1, 'when'], 'trip.days > 3'), 'trip.budget > 5000', 'trip.days > 3'],
    [
      'a new key, in its usual position',
      set(['steps', 0, 'name'], 'Manager'),
      'id: manager\n',
      'id: manager\n    name: Manager\n',
    ],
    ['a new map', set(['steps', 0, 'deadline', 'after'], '2wd'), '1}]\n', '1}]\n    deadline: {after: 2wd}\n'],
    [
      'a number beside one that no float holds',
      set(['attachments', 0, 'fields', 1, 'min'], new Digits('0.10')),
      '.90}',
      '.90, min: 0.10}',
    ],
    ['a list over two lines', remove(['summary', 0]), '[trip.days,\n          trip.budget]', '[trip.budget]'],
    [
      'a text that looks like another type',
      set(['steps', 0, 'name'], '007'),
      'id: manager\n',
      'id: manager\n    name: "007"\n',
    ],
    [
      'a question mark between braces',
      set(['steps', 0, 'assignees', 0, 'until'], 'a ?? b'),
      '{manager: 1}',
      '{manager: 1, until: "a ?? b"}',
    ],
    [
      'a new last step',
      insert(['steps'], 2, { id: 'hr', assignees: [{ role: 'hr' }] }),
      'board}]}\n',
      'board}]}\n\n  - id: hr\n    assignees: [{role: hr}]\n',
    ],
  ];
  test.each(cases)('%s', (_, edit, from, to) => {
    expect(applyEdits(trip, [edit])).toBe(trip.replace(from, to));
  });
});

test('a step moves with its comment', () => {
  const moved = applyEdits(trip, [move(['steps', 0], ['steps'], 2)]);
  expect(moved.slice(moved.indexOf('steps:'))).toBe(`steps:
  # Only for large sums.
  - {id: board, when: "trip.budget > 5000", assignees: [{group: board}]}

  # The manager knows the diary.
  - id: manager
    assignees: [{manager: 1}]
`);
});

test('a moved line keeps its spacing', () => {
  const [days, budget] = trip.split('\n').filter((line) => line.includes('- {key:'));
  const fields = ['attachments', 0, 'fields'];
  expect(applyEdits(trip, [move([...fields, 0], fields, 2)])).toBe(
    trip.replace(`${days}\n${budget}`, `${budget}\n${days}`),
  );
});

test('removing the last setting of a map removes the map', () => {
  const path = ['steps', 0, 'deadline', 'after'];
  expect(applyEdits(applyEdits(trip, [set(path, '1d')]), [set(path, undefined)])).toBe(trip);
  expect(applyEdits(trip, [remove(['start', 'by'])])).toBe(trip);
});

test('an empty branch opens up for a step, and stays when it is emptied', () => {
  const list = ['steps', 0, 'branches', 0, 'steps'];
  const filled = applyEdits('steps:\n  - {id: a, branches: [{steps: []}]}\n', [insert(list, 0, { id: 'b' })]);
  expect(filled).toBe('steps:\n  - id: a\n    branches:\n      - steps:\n          - id: b\n');
  expect(new Source(applyEdits(filled, [remove([...list, 0])])).root.at(...list).value).toEqual([]);
});

test.each([
  ['lists that are not indented', 'steps:\n- id: a\n', 'steps:\n- id: a\n- id: b\n'],
  ['deep indentation', 'steps:\n    - id: a\n', 'steps:\n    - id: a\n    - id: b\n'],
  ['an empty text', '', 'steps:\n  - id: b\n'],
  [
    'JSON',
    `${JSON.stringify({ steps: [{ id: 'a', need: 2 }] }, null, 2)}\n`,
    `${JSON.stringify({ steps: [{ id: 'a', need: 2 }, { id: 'b' }] }, null, 2)}\n`,
  ],
])('a step is added in the style of %s', (_, before, after) => {
  expect(applyEdits(before, [insert(['steps'], 1, { id: 'b' })])).toBe(after);
});

test('mixed indentation still gives the right definition', () => {
  const edited = applyEdits('start:\n       by: [everyone]\nsteps:\n  - id: a\n', [set(['start', 'hide'], ['x'])]);
  expect(new Source(edited).root.at('start').value).toEqual({ by: ['everyone'], hide: ['x'] });
});

describe('aliases', () => {
  const shared = 'steps:\n  - {id: a, assignees: &people [initiator]}\n  - {id: b, assignees: *people}\n';
  const assignees = (text: string) => new Source(text).root.at('steps').items.map((step) => step.at('assignees').texts);

  test('an edit through an alias leaves the anchor alone', () => {
    expect(assignees(applyEdits(shared, [set(['steps', 1, 'assignees', 0], 'everyone')]))).toEqual([
      ['initiator'],
      ['everyone'],
    ]);
  });

  test.each([remove(['steps', 0]), move(['steps', 0], ['steps'], 2), duplicate(['steps', 0])])(
    'outlive their anchor (%#)',
    (edit) => {
      expect(assignees(applyEdits(shared, [edit])).at(0)).toEqual(['initiator']);
    },
  );
});

test.each(['steps: [a', 'a: 1\na: 2', 'a: *missing', 'a: &x [*x]'])('%j is reported and reads as empty', (text) => {
  const source = new Source(text);
  expect(source.syntaxError?.line).toBeGreaterThan(0);
  expect(source.root.exists).toBe(false);
});
