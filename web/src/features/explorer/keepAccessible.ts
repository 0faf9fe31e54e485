function mend(root: Element) {
  for (const input of root.querySelectorAll('section[aria-label] .CodeMirror textarea:not([aria-label])')) {
    input.ariaLabel = input.closest('section[aria-label]')?.ariaLabel ?? null;
  }
  // A screen reader hides the buttons inside a tab, so GraphiQL's tabs become a plain list of buttons.
  for (const tab of root.querySelectorAll('.graphiql-tab[aria-selected]')) {
    tab.ariaCurrent = tab.ariaSelected;
    tab.ariaSelected = null;
    tab.role = null;
    tab.parentElement?.removeAttribute('role');
  }
}

/** A ref for an element around GraphiQL, which has no props for naming its editors or for its tabs' roles. */
export function keepAccessible(root: HTMLDivElement) {
  const observer = new MutationObserver(() => mend(root));
  observer.observe(root, { subtree: true, childList: true, attributeFilter: ['aria-selected'] });
  mend(root);
  return () => observer.disconnect();
}
