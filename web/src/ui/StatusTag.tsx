import { type Status, statuses } from './status';
import { Tag } from './Tag';

export function StatusTag({ status }: { status: Status }) {
  const { tone, icon, label } = statuses[status];
  return (
    <Tag tone={tone} icon={icon}>
      {label}
    </Tag>
  );
}
