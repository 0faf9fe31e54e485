import { buildSchema, Kind, NoUnusedFragmentsRule, parse, specifiedRules, validate } from 'graphql';
import { expect, test } from 'vitest';
import schemaSource from '../../../schema.graphqls?raw';

// The compiler types a misspelt field as `unknown` and says nothing, so the operations are checked here.

const sources = import.meta.glob<string>(['../**/*.{ts,tsx}', '!**/*.d.ts'], {
  query: '?raw',
  import: 'default',
  eager: true,
});

const definitions = Object.entries(sources).flatMap(([file, source]) =>
  [...source.matchAll(/\bgraphql\(\s*`([^`]*)`/g)]
    .flatMap(([, text = '']) => parse(text).definitions)
    .map((definition) => ({ file, definition })),
);

test('every operation is valid against the schema', () => {
  const schema = buildSchema(schemaSource);
  const rules = specifiedRules.filter((rule) => rule !== NoUnusedFragmentsRule);
  const fragments = definitions
    .map(({ definition }) => definition)
    .filter(({ kind }) => kind === Kind.FRAGMENT_DEFINITION);
  const operations = definitions.filter(({ definition }) => definition.kind === Kind.OPERATION_DEFINITION);
  const problems = operations.flatMap(({ file, definition }) =>
    validate(schema, { kind: Kind.DOCUMENT, definitions: [definition, ...fragments] }, rules).map(
      ({ message }) => `${file}: ${message}`,
    ),
  );
  expect(operations).not.toHaveLength(0);
  expect(problems).toEqual([]);
});
