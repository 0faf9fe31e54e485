import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';

/** Returns a way to a server that a test can cut, while it still reaches the server itself. */
export async function lineTo(t, server) {
  const { hostname, port } = new URL(server.url);
  const sockets = new Set();
  let whole = true;
  const listener = createServer((socket) => {
    if (!whole) return socket.destroy();
    sockets.add(socket);
    pipeline(socket, connect(port, hostname), socket, () => sockets.delete(socket));
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');

  function cut() {
    whole = false;
    for (const socket of sockets) socket.destroy();
  }
  t.after(() => {
    cut();
    listener.close();
  });

  return {
    url: `http://127.0.0.1:${listener.address().port}`,
    async cutDuring(work) {
      cut();
      await work();
      whole = true;
    },
  };
}
