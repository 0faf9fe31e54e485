import { messages } from '@/i18n/locale';

export const t = messages({
  en: {
    name: 'Name',
    category: 'Category',
    version: 'Version',
    running: 'Under way',
    publishedBy: 'Published by',
    published: 'Published',
    none: 'No workflows yet',
    noneHint: 'A workflow is a form, and the steps that each request goes through.',
    create: 'New workflow',
    start: 'Start designing',
    example: 'Purchase order',
    reason: 'Reason',
    keyTaken: (key: string) => `There is already a workflow or a draft with the key ${key}`,
  },
  zh: {
    name: '名称',
    category: '分类',
    version: '版本',
    running: '进行中',
    publishedBy: '发布人',
    published: '发布时间',
    none: '还没有流程',
    noneHint: '一个流程包含一张表单，以及每个申请要经过的节点。',
    create: '新建流程',
    start: '开始设计',
    example: '采购申请',
    reason: '事由',
    keyTaken: (key) => `已有标识为 ${key} 的流程或草稿`,
  },
});
