import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';

import { chromium, expect } from '@playwright/test';
import which from 'which';

import { runExample } from './example.js';
import { lineTo } from './line.js';
import { binary, Server, temporaryFolder } from './server.js';

const patiently = expect.configure({ timeout: 15_000 });

/** Returns Maria's inbox in an example, with a trip to Lisbon in it. */
async function setUp(t, browser, example) {
  const server = await Server.forTest(t, '--demo');
  const line = await lineTo(t, server);
  const alice = await server.signIn('alice');
  async function askForTrip(destination) {
    const { startInstance } = await server.call(
      alice,
      'mutation($data: JSON) { startInstance(input: {workflow: "business-trip", data: $data}) { instance { id } } }',
      { data: { trip: { destination, leaving: '2027-03-10', back: '2027-03-12', budget: '840.50' } } },
    );
    return startInstance.instance.id;
  }
  const lisbon = await askForTrip('Lisbon');
  async function lisbonDocuments() {
    const query = 'query($id: ID!) { instance(id: $id) { log { nodes { documents { name url } } } } }';
    const { instance } = await server.call(alice, query, { id: lisbon });
    return instance.log.nodes.flatMap((entry) => entry.documents);
  }

  const page = await browser.newPage();
  const heard = listenTo(page);
  const shows = (...places) =>
    patiently(page.getByRole('heading', { level: 2 })).toHaveText(places.map((place) => new RegExp(`${place}$`)));
  await page.goto(await runExample(t, example, { COUNTERSIGN_URL: line.url }).prints(/Local: +(\S+)/));
  await page.getByLabel('Password').fill(server.adminPassword);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await shows('Lisbon');
  return { server, line, page, heard, shows, askForTrip, lisbonDocuments };
}

/** Collects the cursors of the changes that reach a page, and what its libraries complain of. */
function listenTo(page) {
  const cursors = [];
  const complaints = [];
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => {
      const change = JSON.parse(payload).payload?.data?.inboxChanged;
      if (change) cursors.push(change.cursor);
    }),
  );
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => message.type() === 'warning' && complaints.push(message.text()));
  return { cursors, complaints };
}

async function checkInbox(t, browser, example) {
  const { server, line, page, heard, shows, askForTrip, lisbonDocuments } = await setUp(t, browser, example);
  const operate = (...args) => execFileSync(binary, [...args, '--data', server.folder], { stdio: 'pipe' });
  const archive = join(temporaryFolder(t), 'backup.tar.gz');
  operate('backup', archive);

  await t.test('shows an item as it arrives', async () => {
    await askForTrip('Oslo');
    await shows('Oslo', 'Lisbon');
  });

  await t.test('approves with an upload', async () => {
    const item = page.getByRole('listitem').filter({ hasText: 'Lisbon' });
    const file = { name: 'Reçu.txt', mimeType: 'text/plain', buffer: Buffer.from('Agreed') };
    await item.getByLabel('Attachment').setInputFiles(file);
    await item.getByRole('button', { name: 'Approve' }).click();
    await shows('Oslo');
    const [document] = await lisbonDocuments();
    assert.equal(document.name, file.name);
    assert.equal(await (await fetch(document.url)).text(), 'Agreed');
  });

  await t.test('hears once of what came during a lost connection, a restart and a crash', async () => {
    await line.cutDuring(() => askForTrip('Turin'));
    await shows('Turin', 'Oslo');
    await server.stop('SIGTERM');
    await line.cutDuring(() => server.start().then(() => askForTrip('Graz')));
    await shows('Graz', 'Turin', 'Oslo');
    await server.stop('SIGKILL');
    await line.cutDuring(() => server.start().then(() => askForTrip('Porto')));
    await shows('Porto', 'Graz', 'Turin', 'Oslo');
    assert.equal(heard.cursors.length, 5, 'four items came, and one went');
  });

  await t.test('starts afresh after a restore', async () => {
    await server.stop();
    server.folder = temporaryFolder(t);
    operate('restore', archive);
    await server.start();
    await shows('Lisbon');
    await askForTrip('Riga');
    await shows('Riga', 'Lisbon');
    await patiently(page.getByRole('alert')).toHaveCount(0);
  });

  await t.test('says so when the session ends', async () => {
    await line.cutDuring(() => operate('admin', 'reset-password', 'maria'));
    await patiently(page.getByRole('alert')).toBeVisible();
  });

  assert.deepEqual(heard.complaints, []);
}

test('the example inbox', { concurrency: true }, async (t) => {
  const executablePath = process.env.CHROMIUM ?? which.sync('chromium', { nothrow: true }) ?? undefined;
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  t.after(() => browser.close());

  await Promise.all(['apollo', 'urql'].map((name) => t.test(`with ${name}`, (t) => checkInbox(t, browser, name))));
});
