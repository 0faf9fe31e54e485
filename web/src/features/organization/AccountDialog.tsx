import { Modal } from '@mantine/core';
import { useQuery } from 'urql';
import { graphql } from '@/api/graphql';
import { Absence, AbsenceFields } from '@/features/profile/Absence';
import { Tokens } from '@/features/profile/Tokens';
import { Loaded } from '@/ui/States';
import type { Member } from './person';

const AbsenceQuery = graphql(
  'query AbsenceOf($username: String!) { user(username: $username) { id ...AbsenceFields } }',
  [AbsenceFields],
);

/** The parts of a profile that an administrator sets for someone who is off sick, or is a program. */
export function AccountDialog({ person: { username, name }, onClose }: { person: Member; onClose: () => void }) {
  const query = useQuery({ query: AbsenceQuery, variables: { username } });
  return (
    <Modal opened size="lg" title={name} onClose={onClose}>
      <Loaded query={query}>{({ user }) => user && <Absence user={user} />}</Loaded>
      <Tokens username={username} />
    </Modal>
  );
}
