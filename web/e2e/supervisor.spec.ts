import { expect, expectAccessible, test } from './harness';
import { button, confirm, order, pick, setUpOffice } from './office';

test('an administrator corrects, copies and suspends a request; an approval of the old data is refused', async ({
  server,
  open,
}) => {
  await setUpOffice(server);
  const path = `/requests/${await order(server, 'Acme')}`;
  const [admin, bob] = await Promise.all([open('admin', path), open('bob', path)]);
  const choose = async (name: string) => {
    await button(admin, 'Actions for this request').click();
    await admin.getByRole('menuitem', { name }).click();
  };

  await button(bob, 'Approve').click();
  await choose('Correct the data');
  await admin.getByLabel('Price').fill('700');
  const dataTransfer = await admin.evaluateHandle(async () => {
    const canvas = new OffscreenCanvas(40, 30);
    canvas.getContext('2d');
    const dropped = new DataTransfer();
    dropped.items.add(new File([await canvas.convertToBlob()], 'photo.png'));
    return dropped;
  });
  await admin.getByText('Drop files here').dispatchEvent('drop', { dataTransfer });
  await expect(admin.getByRole('button', { name: /^photo.png/ })).toBeVisible();
  await admin.getByLabel('Reason').fill('A typing error');
  await expectAccessible(admin);
  await confirm(admin, 'Correct the data');

  await button(bob.getByRole('dialog'), 'Approve').click();
  await expect(bob.getByRole('dialog').getByRole('alert')).toContainText('changed');
  await confirm(bob, 'Cancel');
  await bob
    .getByRole('button', { name: /^photo.png/ })
    .first()
    .click();
  await expect(bob.getByRole('img', { name: 'photo.png' })).toHaveJSProperty('naturalWidth', 40);
  await confirm(bob, 'Close');

  await choose('Send a copy');
  await pick(admin, 'People', 'Cara Cole');
  await admin.keyboard.press('Control+Enter');
  await choose('Suspend');
  await admin.getByLabel('Reason').fill('An audit');
  await confirm(admin, 'Suspend');
  await expect(button(bob, 'Approve')).toBeHidden();
  await choose('Resume');
  await admin.getByLabel('Reason').fill('All is well');
  await confirm(admin, 'Resume');
  await expect(button(bob, 'Approve')).toBeVisible();

  const cara = await open('cara', '/notices');
  await expect(cara.getByRole('link', { name: 'Notices' })).toHaveText('Notices1');
  await cara.getByRole('link', { name: 'Acme' }).click();
  await expect(cara.getByText('For your information')).toBeVisible();
  await expect(cara.getByRole('cell')).toHaveText(['700.00']);
  await expect(cara.getByRole('navigation').getByRole('link', { name: 'Notices' })).toHaveText('Notices');
  await expect(cara.getByText('A typing error')).toBeHidden();
});

test('the totals of more than a page of requests wait to be asked for', async ({ server, open }) => {
  await server.publish(`key: claim
attachments: [{key: claim, type: table, fields: [{key: amount, type: integer, label: Amount}]}]
steps: [{id: check, assignees: [{user: admin}]}]
`);
  await server.organize({ users: [{ username: 'ann' }] });
  const claim = () => server.submit('ann', 'claim', { claim: { amount: 2 } });
  await claim();
  const page = await open('admin', '/monitor/requests?workflow=claim');
  await expect(page.getByText('Sum of Amount')).toHaveText('Sum of Amount 2');

  await Promise.all(Array.from({ length: 50 }, claim));
  const totals: string[] = [];
  page.on('request', (request) => totals.push(...(request.postData()?.match(/totalCount|instanceTotals/) ?? [])));
  await page.reload();
  await expect(button(page, 'Show totals')).toBeVisible();
  expect(totals).toEqual([]);
  await button(page, 'Show totals').click();
  await expect(page.getByText('51 requests')).toBeVisible();
  await expect(page.getByText('Sum of Amount')).toHaveText('Sum of Amount 102');
});
