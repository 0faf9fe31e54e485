import { useSearchParams } from 'wouter';
import type { View, Views } from './folders';

/** The filter that the URL asks for. */
export function useFilters<Filter>(views: Views<Filter>) {
  const [params] = useSearchParams();
  const asked = params.get('show') as View;
  const view = Object.hasOwn(views, asked) ? asked : 'all';
  const search = params.get('q') || undefined;
  const workflow = params.get('workflow') || undefined;
  return {
    view,
    views: Object.keys(views) as View[],
    narrowed: view !== 'all' || Boolean(search || workflow),
    filter: { ...views.all, ...views[view], search, workflow },
  };
}

export type Filters = Omit<ReturnType<typeof useFilters>, 'filter'>;
