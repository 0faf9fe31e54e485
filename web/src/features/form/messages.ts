import { messages } from '@/i18n/locale';

export const t = messages({
  en: {
    addRow: 'Add row',
    row: (number: number) => `Row ${number}`,
    removeRow: (number: number) => `Remove row ${number}`,
    computed: 'Calculated',
    choose: 'Choose',
    templates: 'Templates',
  },
  zh: {
    addRow: '添加一行',
    row: (number) => `第 ${number} 行`,
    removeRow: (number) => `删除第 ${number} 行`,
    computed: '自动计算',
    choose: '请选择',
    templates: '模板',
  },
});
