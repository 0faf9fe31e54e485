// Asks for leave in Alice's name, and waits until a webhook tells the outcome.
import { randomBytes, randomUUID } from 'node:crypto';
import { EventEmitter, on, once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { graphql } from '../common/graphql';
import { requester, signIn } from '../common/request';
import { type Message, receiver } from './receiver';

const SaveWebhook = graphql(`
  mutation SaveWebhook($name: String!, $url: String!, $secret: String!) {
    saveWebhook(input: { name: $name, url: $url, secret: $secret, types: [INSTANCE_ENDED], workflows: ["leave"] }) {
      webhook { id }
    }
  }
`);

const DeleteWebhook = graphql(`
  mutation DeleteWebhook($name: String!) {
    deleteWebhook(input: { name: $name }) { deletedId }
  }
`);

const AskForLeave = graphql(`
  mutation AskForLeave($data: JSON!, $idempotencyKey: String!) {
    startInstance(input: { workflow: "leave", data: $data, idempotencyKey: $idempotencyKey }) {
      instance { id reference }
    }
  }
`);

const url = `${process.env.COUNTERSIGN_URL ?? 'http://127.0.0.1:8080'}/graphql`;
const password = process.env.COUNTERSIGN_PASSWORD;
if (!password) {
  console.error('Set COUNTERSIGN_PASSWORD to the password that `make run` printed.');
  process.exit(2);
}
// A real back end has an API token, and an administrator registers its webhook once.
const admin = requester(url, await signIn(url, 'admin', password));
const alice = requester(url, await signIn(url, 'alice', password));

// Messages queue up from here on, as one may arrive before the answer that names its request.
const events = new EventEmitter();
const messages = on(events, 'message', { close: ['interrupt'] }) as AsyncIterable<[Message]>;
process.on('SIGINT', () => events.emit('interrupt'));

const name = 'example-backend';
const secret = `whsec_${randomBytes(32).toString('base64')}`;
const server = createServer(receiver(secret, (message) => events.emit('message', message)));
await once(server.listen(0, '127.0.0.1'), 'listening');
const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
await admin(SaveWebhook, { name, url: address, secret });
console.log(`Receiving webhooks at ${address}`);

try {
  const inDays = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
  const data = { leave: { kind: 'annual', first: inDays(14), last: inDays(20) } };
  // With the id of your own record as the key, sending this again starts no second request.
  const { instance } = (await alice(AskForLeave, { data, idempotencyKey: randomUUID() })).startInstance;
  console.log(`Started ${instance.reference}. Approve it as maria.`);

  for await (const [message] of messages) {
    if (message.data.instance?.id !== instance.id) continue;
    console.log(`${instance.reference} ended as ${message.data.result}.`);
    break;
  }
} finally {
  await admin(DeleteWebhook, { name });
  server.close();
}
