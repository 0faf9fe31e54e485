import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { createClient } from 'graphql-ws';
import WebSocket from 'ws';

import { Server } from './server.js';

const definition = `
key: leave
steps:
  - {id: review, assignees: [{user: bob}]}
`;

/** Returns a server on which each of the administrator's requests goes to Bob. */
async function setUp(t) {
  const server = await Server.forTest(t);
  const admin = await server.signIn('admin');
  const password = 'correct horse battery staple';
  await server.call(
    admin,
    `mutation($bob: UserInput!, $source: String!) {
      applyOrganization(input: {users: [$bob]}) { created }
      publishDefinition(input: {source: $source}) { definition { id } }
    }`,
    { bob: { username: 'bob', password }, source: definition },
  );
  const started = [];
  async function start(count) {
    for (let i = 0; i < count; i++) {
      const data = await server.call(
        admin,
        'mutation { startInstance(input: {workflow: "leave"}) { instance { id } } }',
      );
      started.push(data.startInstance.instance.id);
    }
  }
  return { server, bob: await server.signIn('bob', password), start, started };
}

/** Follows an inbox the way an app would: the client reconnects by itself, from the last cursor seen. */
function followInbox(t, server, token, after) {
  const client = createClient({
    url: server.url.replace('http', 'ws'),
    webSocketImpl: WebSocket,
    connectionParams: { authorization: `Bearer ${token}` },
    retryAttempts: Infinity,
    retryWait: () => sleep(50),
    shouldRetry: () => true,
  });
  // By then the server has stopped, and disposing reports the attempt to reconnect that failed.
  t.after(() => client.dispose().catch(() => {}));
  let connections = 0;
  client.on('connected', () => connections++);

  const variables = { after };
  const query = 'subscription($after: Cursor) { inboxChanged(after: $after) { cursor workItem { instance { id } } } }';
  const seen = [];
  let failure;
  client.subscribe(
    { query, variables },
    {
      next({ data, errors }) {
        failure ??= errors;
        variables.after = data?.inboxChanged.cursor;
        seen.push(data?.inboxChanged.workItem.instance.id);
      },
      error: (error) => (failure ??= error),
      complete: () => (failure ??= 'the subscription ended'),
    },
  );

  return {
    drop: () => client.terminate(),
    connections: () => connections,
    async expect(instances) {
      while (seen.length < instances.length && !failure) await sleep(10, null, { signal: t.signal });
      assert.equal(failure, undefined);
      assert.deepEqual(seen, instances);
    },
  };
}

test('graphql-ws resumes with nothing lost or repeated', async (t) => {
  const { server, bob, start, started } = await setUp(t);
  const { inbox: page } = await server.call(bob, '{ inbox { logCursor } }');

  await start(2);
  const inbox = followInbox(t, server, bob, page.logCursor);
  await inbox.expect(started);
  await start(2);
  await inbox.expect(started);

  inbox.drop();
  await start(30);
  await inbox.expect(started);
  assert.equal(inbox.connections(), 2);

  await server.stop();
  await server.start();
  await start(3);
  await inbox.expect(started);
  assert.equal(inbox.connections(), 3);
});
