import type { AttachmentSpec, FieldSpec } from '@/features/form/spec';

export interface Change {
  path: string;
  before: unknown;
  after: unknown;
}

/** What a change's path names: `trip.budget`, `lines.2.amount`, `quotes`, or `lines` for the rows themselves. */
export function locate(attachments: readonly AttachmentSpec[], path: string) {
  const [key, ...rest] = path.split('.');
  const attachment = attachments.find((candidate) => candidate.key === key);
  const text: Pick<FieldSpec, 'type' | 'options'> = { type: 'TEXT' };
  if (!attachment) return { labels: [path], field: text };
  if (attachment.__typename === 'DocumentsSpec')
    return { labels: [attachment.label], field: { type: 'DOCUMENT' } as const };
  if (rest.length === 0) return { labels: [attachment.label] };
  const field = attachment.fields.find((candidate) => candidate.key === rest.at(-1));
  const row = rest.length > 1 ? [`${attachment.label} #${Number(rest[0]) + 1}`] : [];
  return { labels: [...row, field?.label ?? path], field: field ?? text };
}

/**
 * Successive changes as one: the first old value and the last new one of each path, less what came
 * back to where it was. Changes to line items all stay, since a row's number may mean another row each time.
 */
export function netChanges(changes: readonly Change[]) {
  const net = new Map<unknown, Change>();
  for (const change of changes) {
    const key = /\.\d+\./.test(change.path) ? change : change.path;
    net.set(key, { ...change, before: (net.get(key) ?? change).before });
  }
  return [...net.values()].filter(({ before, after }) => JSON.stringify(before) !== JSON.stringify(after));
}
