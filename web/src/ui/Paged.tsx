import type { ComponentProps, ReactNode } from 'react';
import { LoadMore } from './LoadMore';
import { Loaded } from './States';

interface PagedProps {
  /** What `usePages` returned. */
  pages: ComponentProps<typeof LoadMore>['pages'] & {
    query: ComponentProps<typeof Loaded>['query'];
    nodes: readonly unknown[];
  };
  empty: ReactNode;
  children: ReactNode;
}

/** Shows a list once it has rows, with the button for more of them. */
export function Paged({ pages, empty, children }: PagedProps) {
  return (
    <>
      <Loaded query={pages.query}>{() => (pages.nodes.length > 0 ? children : empty)}</Loaded>
      <LoadMore pages={pages} />
    </>
  );
}
