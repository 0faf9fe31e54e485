import { type Document, isMap, isNode, isScalar, isSeq, type Node, type YAMLSeq } from 'yaml';
import { keepLayout, printerFor } from './layout';
import { copyOf, isSpread, keepingAliases, nodeFor, put, reach } from './nodes';
import type { Path } from './place';
import { parseYaml } from './source';

/** One change to a definition. */
export type Edit = (document: Document) => void;

/** Returns the text with the edits made, and its comments and layout kept. The text must be valid YAML. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const document = parseYaml(text);
  const print = printerFor(text);
  const before = print(document);
  for (const edit of edits) keepingAliases(document, () => edit(document));
  const after = print(document);
  const kept = keepLayout(text, before, after);
  // Indentation that differs from block to block cannot always be mixed with the printer's.
  const check = parseYaml(kept);
  return check.errors.length === 0 && JSON.stringify(check.toJS()) === JSON.stringify(document.toJS()) ? kept : after;
}

/** Writes a value. Undefined removes it, so that the default applies. */
export function set(path: Path, value: unknown): Edit {
  if (value === undefined) return remove(path);
  return (document) => {
    const key = path.at(-1) ?? '';
    const parent = reach(document, path.slice(0, -1), typeof key === 'number' ? 'list' : 'map').at(-1);
    if (parent) put(parent, key, nodeFor(value, path));
  };
}

/** Removes a value, and with it a map or list of settings that is left empty. */
export function remove(path: Path): Edit {
  return (document) => {
    const [outer, key] = [path.slice(0, -1), path.at(-1)];
    const parent = reach(document, outer, typeof key === 'number' ? 'list' : 'map').at(-1);
    if (isSeq(parent)) take(parent, Number(key));
    else parent?.delete(key);
    const mustStay = outer.length === 0 || outer.at(-1) === 'steps' || typeof outer.at(-1) === 'number';
    if (parent?.items.length === 0 && !mustStay) remove(outer)(document);
  };
}

/** Adds a value to a list, in front of the entry at index. */
export function insert(list: Path, index: number, value: unknown): Edit {
  return (document) => place(listToFill(document, list), index, nodeFor(value, [...list, index]));
}

/** Moves a list's entry, with its comments, in front of what is now at index in the same or another list. */
export function move(from: Path, list: Path, index: number): Edit {
  return (document) => {
    const [origin, target] = [listAt(document, from.slice(0, -1)), listToFill(document, list)];
    const position = Number(from.at(-1));
    const node = take(origin, position);
    if (node) place(target, origin === target && position < index ? index - 1 : index, node);
  };
}

/** Adds a copy of a list's entry right after it. */
export function duplicate(path: Path): Edit {
  return (document) => {
    const [list, position] = [listAt(document, path.slice(0, -1)), Number(path.at(-1))];
    place(list, position + 1, copyOf(list.items[position]));
  };
}

/** Changes the last key of path, keeping its value and position. */
export function renameKey(path: Path, name: string): Edit {
  return (document) => {
    const map = reach(document, path.slice(0, -1), 'map').at(-1);
    const pair = isMap(map) ? map.items.find(({ key }) => String(key) === path.at(-1)) : undefined;
    if (isScalar(pair?.key)) pair.key.value = name;
  };
}

function listAt(document: Document, path: Path): YAMLSeq<Node> {
  return reach(document, path, 'list').at(-1) as YAMLSeq<Node>;
}

/** An empty list is written `[]`, and has to open up for steps or fields, as has whatever holds it. */
function listToFill(document: Document, path: Path): YAMLSeq<Node> {
  const list = listAt(document, path);
  if (list.items.length === 0 && isSpread(path)) {
    for (const collection of reach(document, path, 'list')) collection.flow = false;
  }
  return list;
}

function take(list: YAMLSeq, index: number): Node | undefined {
  handCommentToFirst(list);
  const spaceBefore = isSpaced(list);
  const [node] = list.items.splice(index, 1);
  if (isNode(list.items[0])) list.items[0].spaceBefore = false;
  return isNode(node) ? Object.assign(node, { spaceBefore }) : undefined;
}

function place(list: YAMLSeq<Node>, index: number, node: Node): void {
  handCommentToFirst(list);
  const spaced = list.items.length > 1 ? isSpaced(list) : node.spaceBefore;
  node.spaceBefore = spaced && index > 0;
  if (index === 0 && list.items[0]) list.items[0].spaceBefore = spaced;
  list.items.splice(index, 0, node);
}

function isSpaced(list: YAMLSeq): boolean {
  return list.items.some((item) => isNode(item) && item.spaceBefore);
}

/** The parser gives a comment above the first entry to the list, where it would stay when that entry moves. */
function handCommentToFirst(list: YAMLSeq): void {
  const [first] = list.items;
  if (!list.commentBefore || !isNode(first) || first.commentBefore) return;
  first.commentBefore = list.commentBefore;
  list.commentBefore = undefined;
}
