import { t } from '@/i18n/common';
import { mutate } from './client';
import { graphql } from './graphql';

const SignInMutation = graphql(`
  mutation SignIn($input: SignInInput!) {
    signIn(input: $input) { token }
  }
`);

const SignOutMutation = graphql(`
  mutation SignOut {
    signOut
  }
`);

/** Signs in and trades the token for a cookie that scripts cannot read. The reload leaves nothing of an earlier user. */
export async function signIn(username: string, password: string) {
  const session = await mutate(SignInMutation, { input: { username, password } });
  const response = await fetch('/session', {
    method: 'PUT',
    headers: { Authorization: `Bearer ${session.signIn.token}` },
  });
  if (!response.ok) throw new Error(t.failed);
  location.reload();
}

export async function signOut() {
  await mutate(SignOutMutation, {});
  await fetch('/session', { method: 'DELETE' });
  sessionStorage.clear();
  location.assign('/');
}
