import { useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { errorMessage } from '@/api/errors';
import { createStore } from '@/api/store';
import { formatSize } from '@/i18n/format';
import { t } from './messages';
import { upload } from './upload';

export interface Upload {
  key: number;
  name: string;
  progress: number;
  error?: string;
  cancel: () => void;
}

let lastKey = 0;
const underWay = createStore(0);

/** Whether any file is still on its way. A form sent now would go without it. */
export const useUploading = () => underWay.useValue() > 0;

/** Uploads files, and lists those that are under way or have failed. Leaving the page cancels them. */
export function useUploads(onUploaded: (id: string) => void, maxSize?: number | null) {
  const [uploads, setUploads] = useState<Upload[]>([]);
  const latest = useRef({ onUploaded, uploads });
  latest.current = { onUploaded, uploads };
  useEffect(
    () => () => {
      for (const { cancel } of latest.current.uploads) cancel();
    },
    [],
  );

  async function send(file: File) {
    const key = ++lastKey;
    const controller = new AbortController();
    const update = (change: Partial<Upload>) =>
      setUploads((all) => all.map((one) => (one.key === key ? { ...one, ...change } : one)));
    const drop = () => setUploads((all) => all.filter((one) => one.key !== key));
    controller.signal.addEventListener('abort', drop);
    setUploads((all) => [...all, { key, name: file.name, progress: 0, cancel: () => controller.abort() }]);
    if (maxSize && file.size > maxSize) return update({ error: t.tooLarge(formatSize(maxSize)) });

    underWay.update((count) => count + 1);
    try {
      const id = await upload(file, controller.signal, (progress) => update({ progress }));
      drop();
      // Rendered at once, so that the next upload to finish adds to a list that has this one.
      flushSync(() => latest.current.onUploaded(id));
    } catch (error) {
      update({ error: errorMessage(error) });
    } finally {
      underWay.update((count) => count - 1);
    }
  }

  return { uploads, add: (files: Iterable<File>) => [...files].map(send) };
}
