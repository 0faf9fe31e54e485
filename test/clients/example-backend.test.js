import assert from 'node:assert/strict';
import { test } from 'node:test';

import { runExample } from './example.js';
import { Server } from './server.js';

test('the back end starts a request, and believes only the signed message of its end', async (t) => {
  const server = await Server.forTest(t, '--demo');
  const env = { COUNTERSIGN_URL: `http://${server.address}`, COUNTERSIGN_PASSWORD: server.adminPassword };
  const backend = runExample(t, 'backend', env);
  const receiver = await backend.prints(/^Receiving webhooks at (.+)/);
  const reference = await backend.prints(/^Started (\S+)\./);
  const maria = await server.signIn('maria');
  const { inbox } = await server.call(maria, '{ inbox { nodes { id instance { id } } } }');
  const [{ id, instance }] = inbox.nodes;

  const forged = await fetch(receiver, {
    method: 'POST',
    headers: {
      'webhook-id': 'msg_1',
      'webhook-timestamp': Math.floor(Date.now() / 1000),
      'webhook-signature': `v1,${Buffer.alloc(32).toString('base64')}`,
    },
    body: JSON.stringify({ id: 'msg_1', data: { instance, result: 'REJECTED' } }),
  });
  assert.equal(forged.status, 400);
  await server.call(maria, 'mutation($id: ID!) { approveWorkItem(input: {id: $id}) { workItem { id } } }', { id });

  assert.equal(await backend.prints(/^(.+ ended as .+)/), `${reference} ended as APPROVED.`);
  assert.equal(await backend.exitCode(), 0);
});
