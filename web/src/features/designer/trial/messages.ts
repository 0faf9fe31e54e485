import { messages } from '@/i18n/locale';

export const t = messages({
  en: {
    requester: 'Requester',
    hint: 'Pick anyone and fill in the form to see who would be asked. Nobody is notified.',
    route: 'Route',
    noSteps: 'No step applies, so it would be approved at once.',
    notYet: 'Not ready for a trial',
    notYetHint: 'Mend the problems listed in the toolbar first.',
  },
  zh: {
    requester: '发起人',
    hint: '任选一人并填写表单，即可看到会由谁审批。不会通知任何人。',
    route: '审批流程',
    noSteps: '没有需要执行的节点，申请将直接通过。',
    notYet: '还不能试运行',
    notYetHint: '请先解决工具栏中列出的问题。',
  },
});
