import { CircleAlert } from 'lucide-react';
import { createContext, type ReactNode, use, useCallback, useLayoutEffect, useState } from 'react';
import { sentence } from '@/api/errors';
import { Note } from '@/ui/Note';
import { useDesign } from '../design';
import { isWithin, type Path, type Place } from '../model/place';
import { problemsOfPart } from '../model/problems';
import { problemText } from './ProblemLine';

/** Lets a control say that it shows the problems at a place. It returns the way to take that back. */
const Claim = createContext<(id: string) => () => void>(() => () => {});

/** What is wrong at or below a place, for the control that edits it to show. */
export function useProblem(place: Place): string | undefined {
  const claim = use(Claim);
  const found = useDesign().problems.filter(({ at }) => isWithin(at, place.path));
  const message = [...new Set(found.map((problem) => sentence(problem.message)))].join('; ') || undefined;
  useLayoutEffect(() => (message ? claim(place.id) : undefined), [claim, message, place.id]);
  return message;
}

/** Wraps the controls of one part, and lists above them the problems that none of them shows. */
export function PartProblems({ path, children }: { path: Path; children: ReactNode }) {
  const [claimed, setClaimed] = useState<string[]>([]);
  const claim = useCallback((id: string) => {
    setClaimed((ids) => [...ids, id]);
    return () => setClaimed((ids) => ids.toSpliced(ids.indexOf(id), 1));
  }, []);
  const rest = problemsOfPart(useDesign().problems, path).filter(
    ({ at }) => !claimed.some((id) => `${at.join('.')}.`.startsWith(`${id}.`)),
  );
  return (
    <Claim value={claim}>
      {rest.length > 0 && (
        <Note tone="danger" icon={CircleAlert}>
          {[...new Set(rest.map(problemText))].map((message) => (
            <div key={message}>{message}</div>
          ))}
        </Note>
      )}
      {children}
    </Claim>
  );
}
