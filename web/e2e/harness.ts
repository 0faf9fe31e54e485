import AxeBuilder from '@axe-core/playwright';
import { type BrowserContext, type BrowserContextOptions, test as base, expect, type Page } from '@playwright/test';
import { Server } from './server';

export { expect };

interface Fixtures {
  /** A fresh server for this test alone, with only `admin` in it. */
  server: Server;
  /** Opens a browser window of its own at a path, signed in as someone, or as nobody for null. */
  open: (username: string | null, path: string, options?: BrowserContextOptions) => Promise<Page>;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
  server: async ({}, use) => {
    const server = await Server.start();
    await use(server);
    await server.stop();
  },

  open: async ({ browser, server }, use) => {
    const contexts: BrowserContext[] = [];
    const faults: string[] = [];
    await use(async (username, path, options) => {
      const context = await browser.newContext({ baseURL: server.url, ...options });
      contexts.push(context);
      if (username) {
        const headers = { Authorization: `Bearer ${await server.token(username)}`, Origin: server.url };
        await context.request.put('/session', { headers, failOnStatusCode: true });
      }
      const page = await context.newPage();
      page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
      page.on('console', (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
      await page.goto(path);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults, 'uncaught errors and breaches of the Content-Security-Policy').toEqual([]);
  },
});

/** Fails if axe finds anything serious or critical on the page as it is now. */
export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))).toEqual(
    [],
  );
}
