import { messages } from '@/i18n/locale';

export const t = messages({
  en: {
    attach: 'Attach files',
    drop: 'Drop files here, or',
    browse: 'browse',
    upTo: (size: string) => `up to ${size}`,
    tooLarge: (size: string) => `Larger than ${size}`,
    uploading: (name: string) => `Uploading ${name}`,
    remove: (name: string) => `Remove ${name}`,
    download: 'Download',
    unavailable: 'Document not available',
  },
  zh: {
    attach: '添加附件',
    drop: '将文件拖到此处，或',
    browse: '选择文件',
    upTo: (size) => `不超过 ${size}`,
    tooLarge: (size) => `文件超过 ${size}`,
    uploading: (name) => `正在上传 ${name}`,
    remove: (name) => `移除 ${name}`,
    download: '下载',
    unavailable: '文件不可用',
  },
});
