import { CircleAlert } from 'lucide-react';
import { errorMessage, errorProblems, type Problem, sentence } from '@/api/errors';
import { Note } from './Note';

/** Away from its field, a message such as "is required" needs the path as its subject. */
const describe = ({ path, message }: Problem) =>
  sentence(/^(is|are|has|must|cannot|needs) /.test(message) ? `${path} ${message}`.trim() : message);

/** Why a command was refused, with each of its problems. Nothing when there is no error. */
export function ErrorNote({ error }: { error: unknown }) {
  if (!error) return null;
  const problems = new Set(errorProblems(error).map(describe));
  const lines = problems.size > 0 ? [...problems] : [errorMessage(error)];
  return (
    <Note tone="danger" icon={CircleAlert} role="alert">
      {lines.map((line) => (
        <div key={line}>{line}</div>
      ))}
    </Note>
  );
}
