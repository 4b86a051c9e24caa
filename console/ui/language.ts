import { CHINESE } from './chinese.js';

const KEY = 'language';

export const isChinese = (localStorage.getItem(KEY) ?? navigator.language).startsWith('zh');
export const locale = isChinese ? 'zh-CN' : 'en';

export function switchLanguage(): void {
  localStorage.setItem(KEY, isChinese ? 'en' : 'zh');
  location.reload();
}

export type Phrase = keyof typeof CHINESE;

/** A phrase in the reader's language. Each `{}` takes the next value. One that has no Chinese does not compile. */
export function say(phrase: Phrase, ...values: (string | number)[]): string {
  const shown = values.map((value) => (typeof value === 'number' ? count(value) : value));
  return (isChinese ? CHINESE[phrase] : phrase).replace(/\{\}/g, () => shown.shift() ?? '');
}

/** A name that the server gives, such as an outcome's or a stage's. */
export const named = (name: string): string => (Object.hasOwn(CHINESE, name) ? say(name as Phrase) : name);

export const count = (value: number): string => value.toLocaleString(locale, { maximumFractionDigits: 0 });
export const percent = (share: number | null): string =>
  share === null ? '–' : share.toLocaleString(locale, { style: 'percent' });
export const day = (iso: string): string =>
  new Date(iso).toLocaleDateString(locale, { dateStyle: 'medium', timeZone: 'UTC' });
export const moment = (iso: string): string =>
  new Date(iso).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' });

export function languageName(code: string): string {
  if (code === 'und') return say('Undetermined');
  return /^[a-z]{2,3}$/.test(code) ? new Intl.DisplayNames(locale, { type: 'language' }).of(code)! : code;
}

/** A model as a person would name it, from the options that gave it. */
export function modelName(description: string): string {
  const own = /^--model .*models[\\/](\d+)\.dowser$/.exec(description);
  const subjects = [...description.matchAll(/--about (".*?[^\\]")(?= --about|$)/g)].map(([, text]) =>
    text.slice(1, -1),
  );
  return own ? say('Model {}', own[1]) : subjects.join(' · ') || description.replace(/^--model (.*[\\/])?/, '');
}
