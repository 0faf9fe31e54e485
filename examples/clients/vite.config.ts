import { defineConfig } from 'vite';

const target = process.env.COUNTERSIGN_URL ?? 'http://127.0.0.1:8080';

export default defineConfig({
  // Within each example's folder, so that both can run at once.
  cacheDir: 'node_modules/.vite',
  server: {
    host: '127.0.0.1',
    // A page that calls the server directly instead needs its origin in the server's --origins.
    proxy: { '/graphql': { target, ws: true } },
  },
});
