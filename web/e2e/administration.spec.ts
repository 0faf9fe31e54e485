import { expect, expectAccessible, test } from './harness';

test('an administrator mends a stalled step', async ({ server, open }) => {
  await server.organize({
    users: [
      { username: 'ann', name: 'Ann Lee' },
      { username: 'mia', name: 'Mia Chen' },
    ],
  });
  await server.publish('{key: leave, name: Leave, steps: [{id: manager, name: Manager, assignees: [{manager: 1}]}]}');
  await server.submit('ann', 'leave');

  const page = await open('admin', '/monitor');
  const stalled = page.getByRole('link', { name: /^Stalled/ });
  await expect(stalled).toHaveText('Stalled1');
  await expectAccessible(page);
  await stalled.click();
  await page
    .getByRole('row', { name: /Ann Lee.*Manager/ })
    .getByRole('button', { name: 'Resolve' })
    .click();
  await page.getByRole('radio', { name: 'Name the people' }).check();
  await page.getByRole('dialog').getByRole('combobox').fill('Mia');
  await page.getByRole('option', { name: 'Mia Chen' }).click();
  await page.getByLabel('Reason').fill('Ann has no manager yet');
  await page.getByLabel('Reason').press('ControlOrMeta+Enter');
  await expect(page.getByText('No step is waiting for a supervisor.')).toBeVisible();
  expect(await server.api('mia', '{ inboxCounts { decisions } }')).toEqual({ inboxCounts: { decisions: 1 } });

  await page.getByRole('link', { name: 'Log' }).click();
  await expect(page.getByRole('table')).toContainText('Ann has no manager yet');
});

test('an import is tried first, and changes nothing until it is confirmed', async ({ server, open }) => {
  const page = await open('admin', '/organization');
  await page.getByRole('button', { name: 'Import' }).click();
  const dialog = page.getByRole('dialog');
  const csv = 'username;name;department\nann;Ann Lee;sales\n';
  await dialog
    .locator('input[type=file]')
    .setInputFiles({ name: 'people.csv', mimeType: 'text/csv', buffer: Buffer.from(csv) });
  await expect(dialog.getByRole('alert')).toContainText('people.csv · row 2 · column 3');
  await dialog.getByLabel('Create departments').check();
  await expect(dialog).toContainText('Ready: 2 new');
  expect(await server.api('admin', '{ user(username: "ann") { id } }')).toEqual({ user: null });

  await dialog.getByRole('button', { name: 'Import' }).click();
  await expect(page.getByRole('row', { name: /Ann Lee/ })).toContainText('sales');
  await expectAccessible(page);
});

test('the API explorer runs a query as the signed-in user', async ({ open }) => {
  const page = await open('admin', '/explorer');
  await expect(page.getByRole('region', { name: 'Query Editor' })).toContainText('viewer');
  await page.getByRole('button', { name: /^Execute query/ }).click();
  await expect(page.getByRole('region', { name: 'Result Window' })).toContainText('"name": "admin"');
  await page.getByRole('button', { name: 'New tab' }).click();
  await expectAccessible(page);
});
