export const languages = { en: 'English', 'zh-CN': '简体中文' };

export type Locale = keyof typeof languages;

const storageKey = 'countersign.locale';

const preferred = localStorage.getItem(storageKey) ?? navigator.language;

/** The language of this page load. It is a constant so that messages can be used outside components. */
export const locale: Locale = preferred.startsWith('zh') ? 'zh-CN' : 'en';

/** The locale for dates and numbers: the browser's regional variant when it speaks the same language. */
export const region = navigator.language.startsWith(locale.slice(0, 2)) ? navigator.language : locale;

export function switchLocale(next: Locale) {
  localStorage.setItem(storageKey, next);
  location.reload();
}

/** Picks a feature's messages. The compiler holds the Chinese ones to the shape of the English. */
export function messages<T>(all: { en: T; zh: NoInfer<T> }): T {
  return locale === 'zh-CN' ? all.zh : all.en;
}

/** An English count with its noun: "1 item", "2 items". */
export function plural(count: number, one: string, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}
