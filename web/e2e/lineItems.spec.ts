import { expect, expectAccessible, test } from './harness';
import { button } from './office';

const bonuses = `
key: bonuses
attachments:
  - key: lines
    type: table
    many: true
    fields:
      - {key: person, type: user, label: Person}
      - {key: amount, type: integer, label: Amount, required: true}
steps: [{id: check, assignees: [{user: admin}]}]
`;

test('many line items are edited page by page, and read with few requests', async ({ server, open }) => {
  const people = Array.from({ length: 300 }, (_, index) => ({ username: `u${index}`, name: `Person ${index}` }));
  await server.organize({
    users: [{ username: 'ann' }, ...people.map((person) => ({ ...person, password: undefined }))],
  });
  await server.publish(bonuses);
  const lines = people.map(({ username }, index) => ({ person: username, amount: index === 260 ? null : 1 }));
  const { startInstance } = await server.api(
    'ann',
    'mutation($data: JSON) { startInstance(input: {workflow: "bonuses", data: $data, draft: true}) { instance { id } } }',
    { data: { lines } },
  );

  const page = await open('ann', `/requests/${startInstance.instance.id}/edit`);
  const amountIn = (row: number) => page.getByRole('group', { name: `Row ${row}`, exact: true }).getByLabel('Amount');
  await button(page, 'Add row').click();
  await amountIn(301).fill('7');
  await button(page, 'Submit').click();
  await expect(button(page, 'Row 261 needs correcting')).toBeFocused();
  await expectAccessible(page);
  await button(page, 'Row 261 needs correcting').click();
  await amountIn(261).fill('99');

  let lookups = 0;
  page.on('request', (request) => {
    if (request.postData()?.includes('query Names')) lookups++;
  });
  await button(page, 'Submit').click();
  await expect(page.locator('tbody tr')).toHaveCount(100);
  await button(page, 'Show all 301 rows').click();
  await expect(page.locator('tbody tr').nth(260)).toHaveText(/Person 260\s*99$/);
  await expect(page.locator('tbody tr')).toHaveCount(301);
  expect(lookups).toBeLessThan(10);

  await page.reload();
  await expect(page.locator('tbody tr')).toHaveCount(100);
  await page.pdf();
  await expect(page.locator('tbody tr')).toHaveCount(301);
});

test('an approver who changes a price is not shown the old amount', async ({ server, open }) => {
  await server.organize({ users: [{ username: 'ann' }] });
  await server.publish(`key: order
attachments:
  - key: lines
    type: table
    many: true
    fields: [{key: price, type: integer, label: Price}, {key: amount, type: integer, compute: row.price * 3}]
steps: [{id: check, assignees: [{user: admin}], edit: [lines.price]}]
`);
  const page = await open('admin', `/requests/${await server.submit('ann', 'order', { lines: [{ price: 111 }] })}`);
  await button(page, 'Approve').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('333');
  await dialog.getByLabel('Price').fill('5');
  await expect(dialog).not.toContainText('333');
});
