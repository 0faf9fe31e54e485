import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from './harness';
import { button, confirm, pick, setUpOffice } from './office';
import { password } from './server';

test.beforeEach(({ server }) => setUpOffice(server));

async function signIn(page: Page, secret: string) {
  await page.getByLabel('Username').fill('ann');
  await page.getByLabel('Password').fill(secret);
  await button(page, 'Sign in').click();
}

test('signing in keeps the address and hides the session from scripts; a revoked session asks again', async ({
  server,
  open,
}) => {
  const page = await open(null, '/mine?show=approved');
  await signIn(page, 'not the password');
  await expect(page.getByRole('alert')).toContainText(/password/);
  await expectAccessible(page);
  await signIn(page, password);
  await expect(page.getByRole('link', { name: 'Approved' })).toHaveAttribute('aria-current', 'page');
  const [cookie] = await page.context().cookies();
  expect(cookie).toMatchObject({ httpOnly: true, sameSite: 'Strict' });
  expect(await page.evaluate(() => JSON.stringify([document.cookie, localStorage, sessionStorage]))).not.toContain(
    cookie?.value,
  );

  const reset = 'mutation { resetPassword(input: {username: "ann", newPassword: "a new password"}) { __typename } }';
  await server.api('admin', reset);
  await signIn(page, 'a new password');
  await button(page, 'Ann Archer').click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(button(page, 'Sign in')).toBeVisible();
  await expect.poll(() => page.context().cookies()).toEqual([]);
});

test('the profile sets an absence, notifications, a token and the password', async ({ server, open }) => {
  const ann = await open('ann', '/profile');
  await button(ann, 'Plan an absence').click();
  await ann.getByLabel('Until').fill('2099-01-01T09:00');
  await pick(ann, 'Substitute', 'Cara Cole');
  await confirm(ann, 'Save');
  await ann.getByRole('switch', { name: 'E-mail' }).press('Space');
  await expect
    .poll(
      async () =>
        (await server.api('ann', '{ viewer { emailNotifications absence { until substitute { username } } } }')).viewer,
    )
    .toEqual({
      emailNotifications: false,
      absence: { until: '2099-01-01T09:00:00Z', substitute: { username: 'cara' } },
    });

  await button(ann, 'New token').click();
  await ann.getByLabel('What it is for').fill('Reports');
  await confirm(ann, 'Create');
  const headers = { Authorization: `Bearer ${await ann.getByRole('code').textContent()}` };
  const whose = async () => (await fetch(`${server.url}/graphql?query={viewer{username}}`, { headers })).text();
  expect(await whose()).toContain('"ann"');
  await expectAccessible(ann);
  await button(ann, 'Revoke').click();
  await confirm(ann, 'Revoke');
  expect(await whose()).toContain('UNAUTHENTICATED');

  await button(ann, 'Change password').click();
  await ann.getByLabel('Current password').fill('not the password');
  for (const field of await ann.getByLabel('New password').all()) await field.fill('a new password');
  await ann.keyboard.press('Enter');
  await expect(ann.getByRole('dialog').getByRole('alert')).toBeVisible();
  await ann.getByLabel('Current password').fill(password);
  await confirm(ann, 'Change password');
  await server.api('ann', 'mutation { signIn(input: {username: "ann", password: "a new password"}) { token } }');
});
