import { useSearchParams } from 'wouter';

/** State that lives in the URL's query, so that a view can be bookmarked and survives going back. */
export function useUrlState(name: string) {
  const [params, setParams] = useSearchParams();

  function set(value: string | null) {
    const next = new URLSearchParams(location.search);
    if (value) next.set(name, value);
    else next.delete(name);
    setParams(next, { replace: true });
  }

  return [params.get(name), set] as const;
}
