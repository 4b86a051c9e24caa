/** Reading the values of attributes. */

export const MAX_TITLE_LENGTH = 1000;
const NOT_AN_ADDRESS = /^\s*(#|javascript:|data:|$)/i;

/** Runs of white space and control characters become one space. A lone space, the usual case, is not matched. */
// eslint-disable-next-line no-control-regex
export const tidy = (text = ''): string => text && text.replace(/[\s\0-\x1f]{2,}|[^\S ]|[\0-\x1f]/g, ' ').trim();

export const isAddress = (value: string | undefined): value is string =>
  value !== undefined && !NOT_AN_ADDRESS.test(value);

/** Whether a list such as `rel` holds a word, in any letter case. */
export function hasWord(list: string | undefined, word: string): boolean {
  const lower = list?.toLowerCase();
  return lower !== undefined && lower.includes(word) && lower.split(/[\s,]+/).includes(word);
}
