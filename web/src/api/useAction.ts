import { useState } from 'react';

/** Tracks a command: `run` never throws, and resolves to whether the command succeeded. */
export function useAction<Args extends unknown[]>(
  action: (...args: Args) => Promise<unknown>,
  onError?: (error: unknown) => void,
) {
  const [pending, setPending] = useState(false);
  const [error, setError] = useState<unknown>();

  async function run(...args: Args) {
    setPending(true);
    setError(undefined);
    try {
      await action(...args);
      return true;
    } catch (failure) {
      setError(failure);
      onError?.(failure);
      return false;
    } finally {
      setPending(false);
    }
  }

  return { run, pending, error };
}
