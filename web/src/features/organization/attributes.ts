/** One of a person's attributes while it is edited. */
export interface AttributeRow {
  id: number;
  name: string;
  type: 'string' | 'number' | 'boolean';
  text: string;
}

export function attributeRows(attributes: unknown): AttributeRow[] {
  return Object.entries(attributes ?? {}).map(([name, value], id) => ({
    id,
    name,
    type: typeof value as AttributeRow['type'],
    text: String(value),
  }));
}

const readers = { string: String, number: Number, boolean: (text: string) => text === 'true' };

/** What to send so that the stored attributes become the rows: the API merges, and null removes. */
export function attributeChanges(stored: unknown, rows: AttributeRow[]): Record<string, unknown> {
  const before = new Map(Object.entries(stored ?? {}));
  const after = new Map(rows.map(({ name, type, text }) => [name.trim(), readers[type](text)]));
  const names = [...before.keys(), ...after.keys()].filter((name) => before.get(name) !== after.get(name));
  return Object.fromEntries(names.map((name) => [name, after.get(name) ?? null]));
}
