import { useState } from 'react';

type KeysOf<Values, Type> = { [Key in keyof Values]: Values[Key] extends Type ? Key : never }[keyof Values];

/** The state of a small form, with the props that bind each input to it. */
export function useFields<Values extends object>(initial: Values) {
  const [changes, setChanges] = useState<Partial<Values>>({});
  const values = { ...initial, ...changes };
  const set = <Key extends keyof Values>(key: Key, value: Values[Key]) =>
    setChanges((now) => ({ ...now, [key]: value }));

  return {
    values,
    /** Only what was touched, so that saving does not undo what somebody else changed meanwhile. */
    changes,
    set,
    /** For a picker, which reports its value. */
    bind: <Key extends keyof Values>(key: Key) => ({
      value: values[key],
      onChange: (value: Values[Key]) => set(key, value),
    }),
    /** For a text input, which reports an event. */
    text: (key: KeysOf<Values, string>) => ({
      value: values[key] as string,
      onChange: ({ target }: { target: { value: string } }) => set(key, target.value as Values[typeof key]),
    }),
  };
}

/** The props of an input for a name that cannot change once its thing exists. */
export const fixedIf = (existing: unknown) => (existing ? { readOnly: true, variant: 'filled' } : {});
