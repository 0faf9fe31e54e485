import { useEffect, useState } from 'react';
import { fetchOnce } from './client';

type NamedKind = 'user' | 'department' | 'position' | 'role' | 'group';

/** Well within the server's limit on the effort of one operation. */
const batchSize = 200;

interface Batch {
  keys: Set<string>;
  fetched: Promise<void>;
}

/** The names seen so far, which show at once while they are fetched again. */
const known = new Map<string, string>();
const gathering = new Map<NamedKind, Batch>();

async function fetchNames(kind: NamedKind, keys: string[]) {
  const argument = kind === 'user' ? 'username' : 'key';
  const declarations = keys.map((_, index) => `$k${index}: String!`).join(' ');
  const fields = keys.map((_, index) => `k${index}: ${kind}(${argument}: $k${index}) { name }`).join(' ');
  const found = await fetchOnce<Record<string, { name: string } | null>, Record<string, string>>(
    `query Names(${declarations}) { ${fields} }`,
    Object.fromEntries(keys.map((key, index) => [`k${index}`, key])),
  );
  for (const [index, key] of keys.entries()) known.set(`${kind} ${key}`, found[`k${index}`]?.name ?? key);
}

/** Fetches a name along with the others that the same render asks for: a table may name a thousand people. */
function lookUp(kind: NamedKind, key: string) {
  let batch = gathering.get(kind);
  if (!batch || batch.keys.size === batchSize) {
    const keys = new Set<string>();
    const fetched = Promise.resolve().then(() => {
      gathering.delete(kind);
      return fetchNames(kind, [...keys]);
    });
    batch = { keys, fetched };
    gathering.set(kind, batch);
  }
  batch.keys.add(key);
  return batch.fetched;
}

/** Looks up the names of people by username, or of units by key. Until a name arrives, the key stands in. */
export function useNames(keys: readonly string[], kind: NamedKind = 'user') {
  const [, setAnswered] = useState('');
  const wanted = JSON.stringify(keys.filter(Boolean));

  useEffect(() => {
    const lookups = (JSON.parse(wanted) as string[]).map((key) => lookUp(kind, key));
    if (lookups.length > 0) Promise.allSettled(lookups).then(() => setAnswered(kind + wanted));
  }, [kind, wanted]);

  return (key: string) => known.get(`${kind} ${key}`) ?? key;
}
