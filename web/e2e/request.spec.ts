import { readFile } from 'node:fs/promises';
import { expect, expectAccessible, test } from './harness';
import { button, confirm, order, pdf, pick, setUpOffice } from './office';

test.beforeEach(({ server }) => setUpOffice(server));

test('two people take a request with a document through send-back to approval, without a reload', async ({ open }) => {
  const [ann, bob] = await Promise.all([open('ann', '/new'), open('bob', '/inbox', { colorScheme: 'dark' })]);
  await expect(bob.getByText('All caught up')).toBeVisible();
  let reloads = 0;
  for (const page of [ann, bob]) page.on('load', () => reloads++);

  await test.step('Ann fills in the form, and is told what is missing', async () => {
    await ann.getByRole('link', { name: 'Purchase' }).click();
    await ann.getByLabel('Price').fill('1,200.50');
    await expect(ann.getByRole('list', { name: 'Route' })).toContainText(/Bob Baker.*Cara Cole/);
    await ann.getByLabel('Price').fill('900');
    await expect(ann.getByRole('list', { name: 'Route' })).not.toContainText('Cara Cole');
    await expect(ann.getByText('900.00')).toBeVisible();
    await ann.getByLabel('Quotes').setInputFiles(pdf);
    await expect(ann.getByRole('button', { name: /^报价 quote.pdf/ })).toBeVisible();
    await pick(ann, 'Contact', 'Ann Archer');
    await button(ann, 'Submit').click();
    await expect(ann.getByLabel('Supplier')).toHaveAccessibleDescription(/required/);
    await expect(ann.getByLabel('Supplier')).toBeFocused();
    await expectAccessible(ann);
    await ann.getByLabel('Supplier').fill('<b>Acme</b>');
    await button(ann, 'Submit').click();
  });

  await test.step('Bob sees it arrive, reads the document and sends it back', async () => {
    await bob.getByRole('link', { name: '<b>Acme</b>' }).click();
    await bob.getByRole('button', { name: /^报价 quote.pdf/ }).click();
    await expect(bob.getByTitle(pdf.name)).toHaveAttribute('src', /^\/documents\//);
    const [download] = await Promise.all([
      bob.waitForEvent('download'),
      bob.getByRole('link', { name: 'Download' }).click(),
    ]);
    expect(await readFile(await download.path())).toEqual(pdf.buffer);
    await confirm(bob, 'Close');
    await button(bob, 'Send back').click();
    await bob.getByRole('dialog').getByLabel('Comment').fill('Ask for a discount');
    await confirm(bob, 'Send back');
  });

  await test.step('Ann revises it', async () => {
    await ann.getByRole('link', { name: 'Edit and submit' }).click();
    await ann.getByLabel('Price').fill('810');
    await expect(ann.getByText('Ask for a discount')).toBeVisible();
    await expect(ann.getByRole('list', { name: 'Route' })).toContainText('Bob Baker');
    await button(ann, 'Resubmit').click();
  });

  await test.step('Bob sees what changed, and approves', async () => {
    await expect(bob.getByRole('region', { name: 'Changed since' })).toContainText(/Total900.00810.00/);
    await expectAccessible(bob);
    await button(bob, 'Approve').click();
    await confirm(bob, 'Approve');
  });

  await expect(ann.getByRole('region', { name: 'Activity' })).toContainText(
    /sent the request back.*Bob Baker approved.*ended as approved/,
  );
  await expectAccessible(ann);
  expect(reloads).toBe(0);

  await ann.emulateMedia({ media: 'print' });
  await expect(ann.getByText('Approval record')).toBeVisible();
  await expect(ann.getByRole('navigation')).toHaveCount(0);
  await expect(ann.getByRole('textbox')).toHaveCount(0);
});

test('an approver recalls, transfers, adds a signer and fills in what the step requires', async ({ server, open }) => {
  const path = `/requests/${await order(server, 'Acme', '5000')}`;
  const [bob, cara] = await Promise.all([open('bob', path), open('cara', '/inbox')]);
  const activity = bob.getByRole('region', { name: 'Activity' });

  await button(bob, 'Approve').click();
  await confirm(bob, 'Approve');
  await expect(cara.getByRole('link', { name: 'Acme' })).toBeVisible();
  await button(bob, 'Actions for this request').click();
  await bob.getByRole('menuitem', { name: 'Recall my approval' }).click();
  await confirm(bob, 'Recall my approval');
  await expect(cara.getByText('All caught up')).toBeVisible();

  await button(bob, 'More actions').click();
  await bob.getByRole('menuitem', { name: 'Add signers' }).click();
  await pick(bob, 'People', 'Cara Cole');
  await bob.keyboard.press('Control+Enter');
  await button(bob, 'Actions for Bob Baker').click();
  await bob.getByRole('menuitem', { name: 'Remove signer' }).click();
  await confirm(bob, 'Remove signer');

  await button(bob, 'More actions').click();
  await bob.getByRole('menuitem', { name: 'Transfer' }).click();
  await pick(bob, 'To', 'Cara Cole');
  await confirm(bob, 'Transfer');
  await expect(activity).toContainText(/recalled.*added Cara Cole.*removed Cara Cole.*transferred/);

  await cara.getByRole('link', { name: 'Acme' }).click();
  await button(cara, 'Approve').click();
  await confirm(cara, 'Approve');
  await expect(cara.getByRole('region', { name: 'Your decision is needed' })).toContainText('Finance');
  await cara.keyboard.press('a');
  await button(cara.getByRole('dialog'), 'Approve').click();
  await expect(cara.getByLabel('Account')).toHaveAttribute('aria-invalid', 'true');
  await cara.getByLabel('Account').fill('6100');
  await confirm(cara, 'Approve');
  await expect(activity).toContainText(/6100.*ended as approved/);
});

test('a requester keeps unsent work, saves a draft, comments and withdraws', async ({ open }) => {
  const ann = await open('ann', '/new/purchase');
  await ann.getByLabel('Supplier').fill('Acme');
  await ann.getByLabel('Quotes').setInputFiles({ ...pdf, buffer: Buffer.alloc(1_000_001) });
  await expect(ann.getByText('Larger than 1 MB')).toBeVisible();
  await ann.getByRole('link', { name: 'Drafts' }).click();
  await expect(ann.getByText('No drafts')).toBeVisible();
  await ann.goBack();
  await expect(ann.getByLabel('Supplier')).toHaveValue('Acme');
  await button(ann, 'Save draft').click();
  await expect(ann.getByText('This draft is not submitted yet')).toBeVisible();

  await ann.getByRole('link', { name: 'Drafts' }).first().click();
  await ann.getByRole('link', { name: 'Acme' }).click();
  await button(ann, 'Add row').click();
  await ann.getByLabel('Price').nth(1).fill('12,5');
  await expect(ann.getByLabel('Price').nth(1)).toHaveAttribute('aria-invalid', 'true');
  await button(ann, 'Remove row 1').click();
  await ann.getByLabel('Price').fill('12.5');
  await button(ann, 'Submit').click();
  await expect(ann.getByRole('cell')).toHaveText(['12.50']);

  await ann.getByLabel('Leave a comment').fill('No longer needed');
  await button(ann, 'Comment').click();
  await expect(ann.getByRole('listitem').filter({ hasText: 'commented' })).toContainText('No longer needed');
  await button(ann, 'Actions for this request').click();
  await ann.getByRole('menuitem', { name: 'Withdraw' }).click();
  await confirm(ann, 'Withdraw');
  await ann.getByRole('link', { name: 'My requests' }).click();
  await expect(ann.getByRole('listitem')).toContainText(['Withdrawn']);
});

test('a long record prints to its end', async ({ server, open }) => {
  const id = await order(server, 'Acme');
  const comment = 'mutation($input: CommentOnInstanceInput!) { commentOnInstance(input: $input) { __typename } }';
  for (let count = 1; count <= 210; count++)
    await server.api('bob', comment, { input: { id, comment: `Remark ${count}` } });
  const page = await open('ann', `/requests/${id}`);
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByText('Remark 210')).toBeVisible();
});
