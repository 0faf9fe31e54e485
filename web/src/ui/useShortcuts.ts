import { useWindowEvent } from '@mantine/hooks';

const typing = 'input:not([type=checkbox]), textarea, select, [contenteditable=true]';

/** Single-key shortcuts, by `KeyboardEvent.key`. They rest while someone types, and while a dialog or menu is open. */
export function useShortcuts(shortcuts: Record<string, (() => void) | undefined | false>) {
  useWindowEvent('keydown', (event) => {
    const run = shortcuts[event.key];
    if (!run || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (event.target instanceof Element && event.target.closest(`${typing}, [role=dialog], [role=menu]`)) return;
    if (document.querySelector('[aria-modal=true]')) return;
    event.preventDefault();
    run();
  });
}
