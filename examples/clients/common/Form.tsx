import { type ReactNode, useActionState } from 'react';

interface Props {
  button: string;
  submit: (fields: FormData) => Promise<void>;
  children: ReactNode;
}

/** A form that shows why it was refused. */
export function Form({ button, submit, children }: Props) {
  const [refusal, action, pending] = useActionState(
    (_: string, fields: FormData) =>
      submit(fields).then(
        () => '',
        (error: Error) => error.message,
      ),
    '',
  );
  return (
    <form action={action}>
      {children}{' '}
      <button type="submit" disabled={pending}>
        {button}
      </button>
      {refusal && <p role="alert">{refusal}</p>}
    </form>
  );
}
