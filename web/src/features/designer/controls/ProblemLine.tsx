import { CircleAlert } from 'lucide-react';
import { sentence } from '@/api/errors';
import { useDesign } from '../design';
import type { Place } from '../model/place';
import { type PlacedProblem, problemsOfPart } from '../model/problems';
import classes from './controls.module.css';

/** The server's messages go on from the name of a key: "is required". */
export function problemText({ at, message }: PlacedProblem): string {
  const key = at.findLast((part) => typeof part === 'string');
  return key && /^(is|must|needs|cannot|would|gives) /.test(message) ? `“${key}” ${message}` : sentence(message);
}

/** What is wrong with a part, on its card. */
export function ProblemLine({ part }: { part: Place }) {
  const [first, ...rest] = problemsOfPart(useDesign().problems, part.path);
  if (!first) return null;
  return (
    <span className={classes.problem} data-problem>
      <CircleAlert size={13} />
      <span>
        {problemText(first)}
        {rest.length > 0 && ` (+${rest.length})`}
      </span>
    </span>
  );
}
