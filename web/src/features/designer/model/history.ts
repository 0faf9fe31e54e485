/** How many texts undo can go back through. */
export const maxUndo = 200;
/** Changes to one thing within this many milliseconds of each other are undone together. */
export const typingPause = 1000;

/** A text, with those before it and those that were undone. */
interface History {
  past: readonly string[];
  text: string;
  future: readonly string[];
  last?: Stroke;
}

/** What a change touched and when, so that typing a word is one change. */
interface Stroke {
  subject: string;
  at: number;
}

export function startHistory(text: string): History {
  return { past: [], text, future: [] };
}

export function record(history: History, text: string, stroke?: Stroke): History {
  if (text === history.text) return history;
  const { last } = history;
  const continues = stroke && last?.subject === stroke.subject && stroke.at - last.at < typingPause;
  const past = continues ? history.past : [...history.past, history.text].slice(-maxUndo);
  return { past, text, future: [], last: stroke };
}

export function undo(history: History): History {
  const text = history.past.at(-1);
  return text === undefined
    ? history
    : { past: history.past.slice(0, -1), text, future: [history.text, ...history.future] };
}

export function redo(history: History): History {
  const [text, ...future] = history.future;
  return text === undefined ? history : { past: [...history.past, history.text], text, future };
}
