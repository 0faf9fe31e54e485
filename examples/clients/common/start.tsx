import { type ReactNode, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Form } from './Form';
import { signIn } from './request';

/** Asks who is there, and then shows the app. The token is kept in memory only. */
export function start(app: (token: string) => ReactNode) {
  const root = createRoot(document.getElementById('root') as HTMLElement);

  async function enter(fields: FormData) {
    const token = await signIn('/graphql', String(fields.get('username')), String(fields.get('password')));
    root.render(<StrictMode>{app(token)}</StrictMode>);
  }

  root.render(
    <Form button="Sign in" submit={enter}>
      <label>
        Username <input name="username" defaultValue="maria" required />
      </label>{' '}
      <label>
        Password <input name="password" type="password" autoComplete="current-password" required />
      </label>
    </Form>,
  );
}
