import {
  Bell,
  ClipboardList,
  CornerUpLeft,
  Flag,
  GitFork,
  Hourglass,
  type LucideIcon,
  Split,
  Stamp,
  Webhook,
  Workflow,
} from 'lucide-react';
import type { Schema } from '@/api/graphql';
import { messages } from '@/i18n/locale';

const look = (icon: LucideIcon, en: string, zh: string) => ({ icon, label: messages({ en, zh }) });

export const stepTypes: Record<Schema<'StepType'>, ReturnType<typeof look>> = {
  APPROVAL: look(Stamp, 'Approval', '审批'),
  TASK: look(ClipboardList, 'Task', '办理'),
  NOTICE: look(Bell, 'Notice', '抄送'),
  CHOICE: look(Split, 'Condition', '条件分支'),
  PARALLEL: look(GitFork, 'In parallel', '并行分支'),
  SUBPROCESS: look(Workflow, 'Sub-process', '子流程'),
  SERVICE: look(Webhook, 'Service call', '服务调用'),
  WAIT: look(Hourglass, 'Wait', '等待'),
  GOTO: look(CornerUpLeft, 'Go to', '跳转'),
  END: look(Flag, 'End', '结束'),
};

/** The steps that a request is at, without the blocks around them. */
export const currentSteps = <Step extends { type: Schema<'StepType'> }>(request: {
  currentStepRuns: { step: Step }[];
}) => request.currentStepRuns.map(({ step }) => step).filter(({ type }) => type !== 'CHOICE' && type !== 'PARALLEL');
