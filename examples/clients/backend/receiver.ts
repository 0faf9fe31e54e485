import type { RequestListener } from 'node:http';
import { Webhook } from 'standardwebhooks';

/** What this program reads of a webhook message. */
export interface Message {
  id: string;
  data: { instance?: { id: string }; result?: string };
}

/** Far above any message, and little enough to hold from a sender who is not yet verified. */
const maxBodyBytes = 64 * 1024;

/** Passes on each message that is signed with `secret`, once. */
export function receiver(secret: string, handle: (message: Message) => void): RequestListener {
  const webhook = new Webhook(secret);
  // A message can arrive again. A real back end stores its id in the transaction that acts on it.
  const seen = new Set<string>();

  return async (request, response) => {
    let message: Message;
    try {
      if (!(Number(request.headers['content-length']) <= maxBodyBytes)) throw new Error('The body is too long');
      // The signature is of the bytes as they came, so nothing may parse them first.
      const body = Buffer.concat(await request.toArray());
      message = webhook.verify(body, request.headers as Record<string, string>) as Message;
    } catch {
      response.writeHead(400).end();
      return;
    }
    if (!seen.has(message.id)) handle(message);
    seen.add(message.id);
    response.writeHead(204).end();
  };
}
