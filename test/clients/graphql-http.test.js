import assert from 'node:assert/strict';
import { test } from 'node:test';

import { auditServer } from 'graphql-http';

import { Server } from './server.js';

test('the GraphQL over HTTP audit finds no error', async (t) => {
  const server = await Server.forTest(t);

  const results = await auditServer({ url: server.url });

  const findings = (status) =>
    results.filter((result) => result.status === status).map(({ name, reason }) => `${name}: ${reason}`);
  t.diagnostic(`${findings('ok').length} of ${results.length} audits pass`);
  for (const finding of [...findings('warn'), ...findings('notice')]) t.diagnostic(finding);
  assert.ok(findings('ok').length > 0);
  assert.deepEqual(findings('error'), []);
});
