export interface Watched {
  /** The milliseconds from the start of navigation until the page was shown. */
  shown: Promise<number>;
}

/**
 * Runs in the page before its own scripts. A page is shown once it has drawn a frame with the text in it, without a
 * placeholder, and with no request under way.
 */
export function watchUntilShown({ name, text, signedIn }: { name: string; text: string; signedIn: boolean }) {
  const patience = 30_000;
  let underWay = 0;
  let refusal: string | undefined;

  const fetch = window.fetch;
  window.fetch = async (...request) => {
    underWay++;
    try {
      const response = await fetch(...request);
      const body = await response.clone().text();
      if (signedIn && body.startsWith('{"errors":')) refusal = body;
      return response;
    } finally {
      underWay--;
    }
  };

  const content = () => document.querySelector(signedIn ? 'main' : 'body')?.textContent ?? '';
  const isComplete = () =>
    underWay === 0 && !document.querySelector('.mantine-Skeleton-root') && content().includes(text);

  async function watch() {
    // A frame's callbacks run before it is drawn, so the second in a row says that the first is on screen.
    for (let frames = 0; frames < 2; frames = isComplete() ? frames + 1 : 0) {
      if (refusal) throw new Error(`${name}: ${refusal}`);
      if (performance.now() > patience) throw new Error(`${name} does not show "${text}": ${content().slice(0, 500)}`);
      await new Promise(requestAnimationFrame);
    }
    return performance.now();
  }
  Object.assign(window, { shown: watch() } satisfies Watched);
}
