import { type Edit, insert, move, remove, set } from './edit';
import { followingKey, keyFrom, reservedNames, uniqueKey } from './names';
import type { Place } from './place';
import { forgetData, renameData } from './references';

export const fieldTypes = [
  'text',
  'integer',
  'decimal',
  'boolean',
  'date',
  'datetime',
  'choice',
  'user',
  'department',
  'document',
] as const;
export type FieldType = (typeof fieldTypes)[number];

/** What an attachment is to a designer: a table with one row or many, or documents. */
export const sectionKinds = ['details', 'lines', 'documents'] as const;
export type SectionKind = (typeof sectionKinds)[number];

/** The keys that only some types of field take. */
const typeKeys: Record<FieldType, string[]> = {
  text: ['maxLength', 'pattern', 'multiline'],
  integer: ['min', 'max'],
  decimal: ['scale', 'min', 'max'],
  boolean: [],
  date: [],
  datetime: [],
  choice: ['options', 'many'],
  user: ['from', 'many'],
  department: [],
  document: ['accept', 'maxSize', 'many'],
};

/** A field as pickers and conditions need it. */
export interface Field {
  place: Place;
  section: Place;
  /** Such as `trip.budget`. */
  path: string;
  label: string;
  type: FieldType;
  /** Whether it is a column of a table with many rows. */
  inRows: boolean;
}

export function takesKey(type: FieldType, key: string): boolean {
  return typeKeys[type].includes(key);
}

export function isNumeric(type: FieldType): type is 'integer' | 'decimal' {
  return type === 'integer' || type === 'decimal';
}

export function kindOf(section: Place): SectionKind {
  if (section.at('type').text === 'documents') return 'documents';
  return section.at('many').flag ? 'lines' : 'details';
}

export function fieldTypeOf(field: Place): FieldType {
  return fieldTypes.find((type) => type === field.at('type').text) ?? 'text';
}

export function labelOf(part: Place): string {
  return part.at('label').text || part.at('key').text;
}

/** The attachment that holds a field; undefined for an attachment. */
export function sectionOf(part: Place): Place | undefined {
  return part.path.at(-2) === 'fields' ? part.parent?.parent : undefined;
}

/** The path by which the definition refers to an attachment or a field. */
export function dataPathOf(part: Place, key = part.at('key').text): string {
  const section = sectionOf(part);
  return section ? `${section.at('key').text}.${key}` : key;
}

/** Every attachment, each followed by its fields. */
export function partsOf(root: Place): Place[] {
  return root.at('attachments').items.flatMap((section) => [section, ...section.at('fields').items]);
}

export function fieldsOf(root: Place): Field[] {
  return root.at('attachments').items.flatMap((section) =>
    section.at('fields').items.map((place) => ({
      place,
      section,
      path: dataPathOf(place),
      label: labelOf(place),
      type: fieldTypeOf(place),
      inRows: kindOf(section) === 'lines',
    })),
  );
}

export function optionsOf(field: Place): { value: string; label: string }[] {
  return field.at('options').items.map((option) => {
    const value = option.text || option.at('value').text;
    return { value, label: option.at('label').text || value };
  });
}

/** The keys that a new or renamed entry of a list of attachments or fields cannot have. */
export function takenKeys(list: Place): string[] {
  const keys = list.items.map((part) => part.at('key').text);
  return list.id === 'attachments' ? [...keys, ...reservedNames] : keys;
}

export function addSection(root: Place, kind: SectionKind, label: string): Edit[] {
  const list = root.at('attachments');
  const rest =
    kind === 'documents' ? { type: 'documents' } : { type: 'table', many: kind === 'lines' || undefined, fields: [] };
  return [
    insert(list.path, list.items.length, { key: uniqueKey(keyFrom(label) || kind, takenKeys(list)), label, ...rest }),
  ];
}

export function addField(section: Place, type: FieldType, label: string): Edit[] {
  const list = section.at('fields');
  return [
    insert(list.path, list.items.length, { key: uniqueKey(keyFrom(label) || type, takenKeys(list)), label, type }),
  ];
}

/** Changes a field's type, dropping the settings that the new type does not take. */
export function retypeField(field: Place, type: FieldType): Edit[] {
  const dropped = [...typeKeys[fieldTypeOf(field)].filter((key) => !takesKey(type, key)), 'default'];
  return [set(field.at('type').path, type), ...dropped.map((key) => remove(field.at(key).path))];
}

export function changeKey(root: Place, part: Place, key: string): Edit[] {
  return [...renameData(root, dataPathOf(part), dataPathOf(part, key)), set(part.at('key').path, key)];
}

/** Labels an attachment or a field. Its key follows, unless it was published: data is stored by key. */
export function labelPart(root: Place, part: Place, label: string, published: Place): Edit[] {
  const key = part.at('key').text;
  const isPublished = partsOf(published).some((other) => dataPathOf(other) === dataPathOf(part));
  const others = takenKeys(part.parent ?? root).filter((other) => other !== key);
  const fallback = sectionOf(part) ? fieldTypeOf(part) : kindOf(part);
  const next = isPublished ? key : followingKey(key, { from: part.at('label').text, to: label }, fallback, others);
  return [set(part.at('label').path, label || undefined), ...changeKey(root, part, next)];
}

/** Moves a field in front of the one at index, in its own table or another. */
export function moveField(root: Place, field: Place, section: Place, index: number): Edit[] {
  const list = section.at('fields');
  if (list.id === field.parent?.id) return [move(field.path, list.path, index)];
  const key = uniqueKey(field.at('key').text, takenKeys(list));
  const renames = renameData(root, dataPathOf(field), `${dataPathOf(section)}.${key}`);
  return [...renames, set(field.at('key').path, key), move(field.path, list.path, index)];
}

export function removePart(root: Place, part: Place): Edit[] {
  return [...forgetData(root, dataPathOf(part)), remove(part.path)];
}
