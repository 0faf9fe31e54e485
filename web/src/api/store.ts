import { useSyncExternalStore } from 'react';

/** A value that lives outside React, and that components can follow. */
export function createStore<Value>(initial: Value) {
  let value = initial;
  const listeners = new Set<() => void>();

  function subscribe(listener: () => void) {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  return {
    useValue: () => useSyncExternalStore(subscribe, () => value),
    update(next: (value: Value) => Value) {
      value = next(value);
      for (const listener of listeners) listener();
    },
  };
}
