import { Detail, RowLink } from '@/ui/Table';

interface Request {
  id: string;
  reference: string;
  title: string;
  initiator: { name: string };
}

/** The first cell of a request's row. */
export function RequestLink({ request }: { request: Request }) {
  return (
    <RowLink href={`/requests/${request.id}`}>
      {request.title}
      <Detail>
        {request.reference} · {request.initiator.name}
      </Detail>
    </RowLink>
  );
}
