import { diffArrays } from 'diff';
import type { Document } from 'yaml';
import { Digits } from './digits';

/** The printer that comes closest to how a text is written. */
export function printerFor(text: string): (document: Document) => string {
  if (/^\s*\{\s*"/.test(text)) return printJson;
  const listIndent = /^steps:.*\n(?:[ \t]*(?:#.*)?\n)*( *)- /m.exec(text)?.[1]?.length ?? 2;
  const flowCollectionPadding = /[^{]\{ \w+:/.test(text);
  const style = { lineWidth: 0, indent: Math.max(listIndent, 2), indentSeq: listIndent > 0, flowCollectionPadding };
  return (document) => document.toString(style);
}

/** Numbers pass through as marked texts, as JSON.stringify can only write those that a float holds. */
function printJson(document: Document): string {
  const json = JSON.stringify(document.toJS(), (_, value) => (value instanceof Digits ? `\0${value}` : value), 2);
  return `${json.replace(/"\\u0000([-\d.]+)"/g, '$1')}\n`;
}

/** Lines as their author wrote them, and as the printer writes the same thing. */
interface Passage {
  written: string[];
  printed: string[];
}

/**
 * Carries an edit over to the text as it was written. The printer keeps comments, but not their
 * alignment or where a long line was broken, so its lines are used only where the edit changed them.
 */
export function keepLayout(written: string, printedBefore: string, printedAfter: string): string {
  const passages = align(written.split('\n'), printedBefore.split('\n'));
  const fates = fatesOfLines(printedBefore.split('\n'), printedAfter.split('\n'));
  const respell = spellingOf(passages);
  const lines: string[] = [];
  let next = 0;
  for (const passage of passages) {
    const own = fates.slice(next, next + passage.printed.length);
    next += own.length;
    if (own.every((fate, index) => fate.kept !== undefined && (index === 0 || fate.added.length === 0))) {
      lines.push(...(own[0]?.added ?? []).map(respell), ...passage.written);
    } else {
      const changed = own.flatMap((fate) => (fate.kept === undefined ? fate.added : [...fate.added, fate.kept]));
      lines.push(...changed.map((line) => alignComment(respell(line), passage.written)));
    }
  }
  return [...lines, ...(fates[next]?.added ?? []).map(respell)].join('\n');
}

function align(written: string[], printed: string[]): Passage[] {
  const bare = (lines: string[]) => lines.map((line) => line.replace(/\s/g, ''));
  const passages: Passage[] = [];
  const [restWritten, restPrinted] = [[...written], [...printed]];
  let differing: Passage | undefined;
  for (const { added, removed, count } of diffArrays(bare(written), bare(printed))) {
    if (added || removed) {
      differing ??= { written: [], printed: [] };
      if (passages.at(-1) !== differing) passages.push(differing);
      if (added) differing.printed.push(...restPrinted.splice(0, count));
      else differing.written.push(...restWritten.splice(0, count));
      continue;
    }
    differing = undefined;
    for (let line = 0; line < count; line++) {
      passages.push({ written: restWritten.splice(0, 1), printed: restPrinted.splice(0, 1) });
    }
  }
  return passages;
}

/** Gives a line that has moved the spacing that its author gave it. */
function spellingOf(passages: Passage[]): (line: string) => string {
  const single = passages.filter(({ written, printed }) => written.length === 1 && printed.length === 1);
  const spellings = new Map(single.map(({ written, printed }) => [printed.join().trim(), written.join().trim()]));
  return (line) => line.replace(/\S.*/, (content) => spellings.get(content) ?? content);
}

/** What became of one line: those added in front of it or in its place, and itself if it stayed. */
interface Fate {
  added: string[];
  kept?: string;
}

/** Has one fate for each line of before, and a last one for what was appended. */
function fatesOfLines(before: string[], after: string[]): Fate[] {
  const fates: Fate[] = [...before, ''].map(() => ({ added: [] }));
  let next = 0;
  let changeStart = 0;
  for (const { added, removed, value } of diffArrays(before, after)) {
    if (added) {
      // Each new line takes the place of one that was removed, so that it can take over its comment's column.
      for (const [index, line] of value.entries()) fates[Math.min(changeStart + index, next)]?.added.push(line);
    } else if (removed) {
      next += value.length;
    } else {
      for (const line of value) Object.assign(fates[next++] ?? {}, { kept: line });
      changeStart = next;
    }
  }
  return fates;
}

/** Puts a line's trailing comment back in the column that it had. */
function alignComment(line: string, written: string[]): string {
  const start = line.indexOf(' #');
  if (start < 0) return line;
  const comment = line.slice(start);
  const former = written.find((candidate) => candidate.endsWith(` ${comment}`));
  return former
    ? line
        .slice(0, start)
        .trimEnd()
        .padEnd(former.length - comment.length) + comment
    : line;
}
