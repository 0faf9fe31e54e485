import type { AttachmentSpec } from '@/features/form/spec';

// English in either language, as the sentences that these go into are.
const operators: Record<string, string> = {
  '!= null': 'is filled in',
  '== null': 'is empty',
  '== true': 'is yes',
  '!= true': 'is not yes',
  '==': 'is',
  '!=': 'is not',
  '>': 'is more than',
  '>=': 'is at least',
  '<': 'is less than',
  '<=': 'is at most',
  '&&': 'and',
  '||': 'or',
};

// Quoted text is matched only so that nothing inside it is.
const parts = /"(?:[^"\\]|\\.)*"|“[^”]*”|\w+(?:\.\w+)+|(?<= )(?:[=!]= (?:null|true)\b|[=!]=|[<>]=?|&&|\|\|)/g;

/** How the designer writes a person's limit of authority. */
const authority = /\(person\.attributes\.(\w+) \?\? 0\)/;

function labelOf(path: string, attachments: readonly AttachmentSpec[]) {
  const [owner, key, ...rest] = path.split('.');
  if (rest.length > 0) return undefined;
  if (owner === 'initiator') return `the requester’s ${key}`;
  const table = attachments.find((attachment) => attachment.key === owner);
  const field = table?.__typename === 'TableSpec' ? table.fields.find((field) => field.key === key) : undefined;
  return field && `“${field.label}”`;
}

/** The server's reason for a step or a seat, with the form's labels for its paths and words for its operators. */
export const plainWords = (reason: string, attachments: readonly AttachmentSpec[]) =>
  reason
    .replace(authority, 'that their $1')
    .replace(parts, (part) => operators[part] ?? labelOf(part, attachments) ?? part);
