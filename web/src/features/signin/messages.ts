import { messages } from '@/i18n/locale';

export const t = messages({
  en: {
    title: 'Sign in to Countersign',
    username: 'Username',
    password: 'Password',
    submit: 'Sign in',
    with: (provider: string) => `Sign in with ${provider}`,
    or: 'or',
  },
  zh: {
    title: '登录 Countersign',
    username: '用户名',
    password: '密码',
    submit: '登录',
    with: (provider) => `使用 ${provider} 登录`,
    or: '或',
  },
});
