import {
  Ban,
  CircleArrowRight,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleEllipsis,
  CirclePause,
  CircleX,
  ClockAlert,
  type LucideIcon,
  TriangleAlert,
  Undo2,
} from 'lucide-react';
import type { Schema } from '@/api/graphql';
import { messages } from '@/i18n/locale';
import type { Tone } from './Tag';

/** The state of a request (its outcome, once it has one), a step run or a work item. */
export type Status = Schema<'InstanceState'> | Schema<'Outcome'> | Schema<'StepRunState'> | Schema<'WorkItemState'>;

const look = (tone: Tone, icon: LucideIcon, en: string, zh: string) => ({ tone, icon, label: messages({ en, zh }) });

export const statuses: Record<Status, ReturnType<typeof look>> = {
  DRAFT: look('muted', CircleDashed, 'Draft', '草稿'),
  RUNNING: look('accent', CircleDot, 'In progress', '审批中'),
  SUSPENDED: look('warning', CirclePause, 'Suspended', '已暂停'),
  COMPLETED: look('success', CircleCheck, 'Completed', '已完成'),
  TERMINATED: look('muted', Ban, 'Terminated', '已终止'),
  APPROVED: look('success', CircleCheck, 'Approved', '已同意'),
  REJECTED: look('danger', CircleX, 'Rejected', '已拒绝'),
  WITHDRAWN: look('muted', Undo2, 'Withdrawn', '已撤销'),
  EXPIRED: look('muted', ClockAlert, 'Expired', '已过期'),
  CANCELLED: look('muted', Ban, 'Cancelled', '已取消'),
  STALLED: look('danger', TriangleAlert, 'Stalled', '已停滞'),
  RETURNED: look('warning', Undo2, 'Sent back', '已退回'),
  OPEN: look('accent', CircleDot, 'Pending', '待处理'),
  WAITING: look('muted', CircleEllipsis, 'Waiting for signers', '等待加签'),
  TRANSFERRED: look('muted', CircleArrowRight, 'Transferred', '已转交'),
  RECALLED: look('muted', Undo2, 'Recalled', '已撤回'),
  KEPT: look('success', CircleCheck, 'Approval stands', '沿用同意'),
  TIMED_OUT: look('warning', ClockAlert, 'Timed out', '已超时'),
  DONE: look('success', CircleCheck, 'Done', '已办理'),
};

/** What a request is shown as. A suspended one is not called stalled, as nobody can mend it until it is resumed. */
export function statusOf(request: {
  state: Schema<'InstanceState'>;
  outcome: Schema<'Outcome'> | null;
  stalled: boolean;
}): Status {
  return request.outcome ?? (request.stalled && request.state === 'RUNNING' ? 'STALLED' : request.state);
}
