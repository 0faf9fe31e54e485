import { readFile, writeFile } from 'node:fs/promises';
import { test } from '@playwright/test';
import { type Watched, watchUntilShown } from './shown';

/** What `make bench-wide` asks for. The file is then replaced by the visits with their times. */
interface Plan {
  origin: string;
  turns: number;
  visits: { name: string; session: string; path: string; text: string }[];
}

test('time the pages', async ({ context }) => {
  const file = process.env.BENCH_VISITS;
  if (!file) throw new Error('Run this through `make bench-wide`.');
  const { origin, turns, visits }: Plan = JSON.parse(await readFile(file, 'utf8'));

  const timed = [];
  for (const { name, session, path, text } of visits) {
    await context.clearCookies();
    if (session) {
      const headers = { Authorization: `Bearer ${session}`, Origin: origin };
      await context.request.put(`${origin}/session`, { headers, failOnStatusCode: true });
    }
    const page = await context.newPage();
    await page.addInitScript(watchUntilShown, { name, text, signedIn: session !== '' });
    const millis: number[] = [];
    while (millis.length < turns) {
      await page.goto(origin + path, { waitUntil: 'commit' });
      millis.push(await page.evaluate(() => (window as unknown as Watched).shown));
    }
    await page.close();
    timed.push({ name, millis });
  }
  await writeFile(file, JSON.stringify(timed));
});
