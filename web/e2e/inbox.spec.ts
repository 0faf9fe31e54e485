import type { Page, WebSocketRoute } from '@playwright/test';
import { expect, expectAccessible, test } from './harness';
import { button, confirm, order, setUpOffice } from './office';

test.beforeEach(({ server }) => setUpOffice(server));

/** Puts a switch between a window and the server. It holds for pages that load after this. */
async function unreliable(page: Page) {
  const sockets: WebSocketRoute[] = [];
  let connected = true;
  await page.route('**/graphql', (route) => (connected ? route.continue() : route.abort()));
  await page.routeWebSocket('**/graphql', (socket) => {
    if (!connected) return socket.close({ code: 4000 });
    socket.connectToServer();
    sockets.push(socket);
  });
  return {
    async drop() {
      connected = false;
      await Promise.all(sockets.map((socket) => socket.close({ code: 4000 })));
      await expect(page.getByText('Reconnecting')).toBeVisible();
    },
    restore() {
      connected = true;
    },
  };
}

const withdraw = 'mutation($id: ID!) { withdrawInstance(input: {id: $id}) { __typename } }';

test('the inbox catches up after a dropped connection', async ({ server, open }) => {
  const bob = await open('bob', '/icon.svg');
  const connection = await unreliable(bob);
  await bob.goto('/inbox');
  await expect(bob.getByText('All caught up')).toBeVisible();
  const id = await order(server, 'Before');
  await expect(bob.getByRole('listitem')).toContainText(['Before']);

  await connection.drop();
  await server.api('ann', withdraw, { id });
  await order(server, 'During');
  await order(server, 'Meanwhile');
  await expect(bob.getByRole('listitem')).toHaveText([/Before/]);

  connection.restore();
  await expect(bob.getByRole('listitem')).toHaveText([/Meanwhile/, /During/]);
  await expect(bob.getByRole('link', { name: 'To do' })).toHaveText('To do2');
  await expect(bob.getByText('Reconnecting')).toBeHidden();
});

test('a request’s page keeps a half-written comment through an outage, and catches up', async ({ server, open }) => {
  const id = await order(server, 'Acme');
  const ann = await open('ann', '/icon.svg');
  const connection = await unreliable(ann);
  await ann.goto(`/requests/${id}`);
  await ann.getByLabel('Leave a comment').fill('Half a thought');

  await Promise.all([ann.waitForEvent('requestfailed'), connection.drop()]);
  await server.api('ann', withdraw, { id });
  connection.restore();
  await expect(ann.getByRole('region', { name: 'Activity' })).toContainText('ended as withdrawn');
  await expect(ann.getByLabel('Leave a comment')).toHaveValue('Half a thought');
});

test('filters stay in the address, and the keyboard approves several at once', async ({ server, open }) => {
  for (const supplier of ['Acme north', 'Zenith', 'Acme south']) await order(server, supplier, '1234.5');
  const bob = await open('bob', '/');
  await expect(bob.getByRole('listitem').first()).toContainText('Total 1,234.50');
  await bob.keyboard.press('/');
  await bob.keyboard.type('acme');
  await expect(bob).toHaveURL('/inbox?q=acme');
  await bob.reload();
  await expect(bob.getByRole('listitem')).toHaveText([/Acme south/, /Acme north/]);

  await bob.keyboard.type('jxjx');
  await expect(bob.getByText('2 selected')).toBeVisible();
  await expectAccessible(bob);
  await bob.keyboard.press('a');
  await confirm(bob, 'Approve');
  await bob.getByRole('link', { name: 'Clear filters' }).click();
  await expect(bob.getByRole('listitem')).toHaveText([/Zenith/]);
  await bob.keyboard.press('3');
  await expect(bob.getByRole('listitem')).toHaveText([/Acme south.*Approved/, /Acme north.*Approved/]);

  // Cara has to fill in the account, which a bulk approval cannot.
  const cara = await open('cara', '/inbox');
  await cara.getByRole('checkbox', { name: 'Select Acme north' }).check();
  await button(cara, 'Approve').click();
  await button(cara.getByRole('dialog'), 'Approve').click();
  await expect(cara.getByRole('dialog')).toContainText(/Acme north.*account.*could not be decided/i);
});

test('a long inbox stays whole as it grows, on a phone and in Chinese', async ({ server, open }) => {
  await Promise.all(Array.from({ length: 55 }, (_, index) => order(server, `供应商 ${index}`)));
  const bob = await open('bob', '/inbox', { locale: 'zh-CN', viewport: { width: 375, height: 700 } });
  await button(bob, '加载更多').click();
  await expect(bob.getByRole('listitem')).toHaveCount(55);
  await order(server, '最新的供应商');
  await expect(bob.getByRole('listitem')).toHaveCount(56);

  await bob.getByRole('link', { name: '最新的供应商' }).click();
  await expect(bob.getByRole('region', { name: '审批记录' })).toContainText('Ann Archer 提交了申请');
  await expect(button(bob, '同意')).toBeInViewport({ ratio: 1 });
  await button(bob, '菜单').click();
  await bob.getByRole('link', { name: '已办' }).click();
  await expect(bob.getByText('暂无已办')).toBeVisible();
});
