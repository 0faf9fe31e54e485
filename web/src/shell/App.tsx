import { lazy, Suspense, useEffect } from 'react';
import { useQuery } from 'urql';
import { sessionEvents } from '@/api/client';
import { ViewerContext, ViewerQuery } from '@/api/viewer';
import { Loaded } from '@/ui/States';
import { Shell } from './Shell';

const SignIn = lazy(() => import('@/features/signin'));

/** Shows the console to someone who is signed in, and the sign-in page, at the same address, to anyone else. */
export function App() {
  const query = useQuery({ query: ViewerQuery });
  const [, refetch] = query;

  useEffect(() => {
    const check = () => refetch({ requestPolicy: 'network-only' });
    sessionEvents.addEventListener('expired', check);
    return () => sessionEvents.removeEventListener('expired', check);
  }, [refetch]);

  return (
    <Loaded query={query}>
      {({ viewer }) =>
        viewer ? (
          <ViewerContext value={viewer}>
            <Shell />
          </ViewerContext>
        ) : (
          <Suspense>
            <SignIn />
          </Suspense>
        )
      }
    </Loaded>
  );
}
