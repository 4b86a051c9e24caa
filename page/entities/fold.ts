import { simplify } from '../chinese.js';

/** The full-width comma stays, or a Chinese list of numbers would read as one number. */
const FULL_WIDTH = /[\uff01-\uff0b\uff0d-\uff5e]/g;

/** Lower case, half width and simplified, with every character where it was. */
export const plainOf = (text: string): string =>
  text
    .replaceAll('İ', 'i')
    .toLowerCase()
    .replace(FULL_WIDTH, (sign) => String.fromCharCode(sign.charCodeAt(0) - 0xfee0))
    .replace(/[\u3400-\u9fff]/g, simplify);

/** A text's words without case, accents or punctuation: what two spellings of a name have in common. */
export function fold(text: string): string {
  if (/^[ -~]*$/.test(text)) return (text.toLowerCase().match(/[a-z\d]+/g) ?? []).join(' ');
  const words = plainOf(text)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .match(/[\p{L}\p{N}\p{M}]+/gu);
  return (words ?? []).join(' ').replace(/(?<=[\u3400-\u9fff]) | (?=[\u3400-\u9fff])/g, '');
}

/** The words of a name in markup or code: `productPrice`, `product-price` and `product_price2` give the same. */
export const wordsOfName = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/\p{L}{2,}/gu) ?? [];

export const hasHan = (text: string): boolean => /[\u3400-\u9fff]/.test(text);

const escape = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** A pattern for any of some texts, the longest first. */
export const anyOf = (texts: Iterable<string>): string =>
  [...texts]
    .sort((a, b) => b.length - a.length)
    .map(escape)
    .join('|');

/** Whether a folded text holds a folded phrase as whole words. Chinese has no spaces to go by. */
export const holds = (text: string, phrase: string): boolean =>
  phrase !== '' && (hasHan(text) ? text.includes(phrase) : ` ${text} `.includes(` ${phrase} `));
