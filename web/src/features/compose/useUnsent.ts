import { useWindowEvent } from '@mantine/hooks';
import { useState } from 'react';
import { useViewer } from '@/api/viewer';
import type { Data } from '@/features/form/data';

/** A form's data. Until it is sent, it outlives leaving the page, reloading and an expired session. */
export function useUnsent(name: string, initial: Data) {
  const key = `countersign.unsent.${useViewer().id}.${name}`;
  const [kept] = useState(() => JSON.parse(sessionStorage.getItem(key) ?? 'null') as Data | null);
  const [data, setData] = useState(kept ?? initial);
  const forget = () => sessionStorage.removeItem(key);
  useWindowEvent('beforeunload', (event) => sessionStorage.getItem(key) && event.preventDefault());

  return {
    data,
    restored: data === kept,
    forget,
    change(changed: Data) {
      setData(changed);
      sessionStorage.setItem(key, JSON.stringify(changed));
    },
    discard() {
      forget();
      setData(initial);
    },
  };
}
