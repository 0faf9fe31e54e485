import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import compiler from 'relay-compiler';

import { temporaryFolder } from './server.js';

test('the Relay compiler accepts the schema', (t) => {
  const project = temporaryFolder(t);
  cpSync(new URL('relay', import.meta.url), join(project, 'src'), { recursive: true });
  cpSync(new URL('../../schema.graphqls', import.meta.url), join(project, 'schema.graphql'));
  const config = { src: 'src', schema: 'schema.graphql', language: 'typescript' };
  writeFileSync(join(project, 'relay.config.json'), JSON.stringify(config));

  execFileSync(compiler, { cwd: project, env: { FORCE_NO_WATCHMAN: '1' }, encoding: 'utf8' });

  const generated = readdirSync(join(project, 'src', '__generated__')).map((name) => name.split('.')[0]);
  assert.deepEqual(generated.filter((name) => !name.includes('_')).sort(), [
    'InboxPageQuery',
    'ItemRefetchQuery',
    'LogPageQuery',
    'operationsApproveMutation',
    'operationsInboxSubscription',
  ]);
});
