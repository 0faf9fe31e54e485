import { messages } from '@/i18n/locale';

export const t = messages({
  en: {
    addRow: 'Add row',
    row: (number: number) => `Row ${number}`,
    removeRow: (number: number) => `Remove row ${number}`,
    rowRange: (from: number, to: number, count: number) => `Rows ${from}–${to} of ${count}`,
    previousRows: 'Previous rows',
    nextRows: 'Next rows',
    rowsShown: 'Rows shown',
    correctRow: (number: number) => `Row ${number} needs correcting`,
    showAllRows: (count: number) => `Show all ${count} rows`,
    computed: 'Calculated',
    choose: 'Choose',
    templates: 'Templates',
  },
  zh: {
    addRow: '添加一行',
    row: (number) => `第 ${number} 行`,
    removeRow: (number) => `删除第 ${number} 行`,
    rowRange: (from, to, count) => `第 ${from}–${to} 行，共 ${count} 行`,
    previousRows: '上一页',
    nextRows: '下一页',
    rowsShown: '显示的行',
    correctRow: (number) => `第 ${number} 行需要修改`,
    showAllRows: (count) => `显示全部 ${count} 行`,
    computed: '自动计算',
    choose: '请选择',
    templates: '模板',
  },
});
