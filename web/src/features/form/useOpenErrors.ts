import { useState } from 'react';
import { fieldErrors } from '@/api/errors';
import type { Data } from './data';

const valueAt = (data: Data, path: string) =>
  path.split('.').reduce<unknown>((value, key) => (value as Data | undefined)?.[key], data);

/** A refusal's messages by path, less those whose values have been changed since. */
export function useOpenErrors(error: unknown, data: Data) {
  const [refused, setRefused] = useState({ error, data });
  if (refused.error !== error) setRefused({ error, data });
  return Object.fromEntries(
    Object.entries(fieldErrors(error)).filter(([path]) => valueAt(data, path) === valueAt(refused.data, path)),
  );
}
