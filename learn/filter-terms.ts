/** What a word filter sees of a text. */
import { segment } from '../page/chinese.js';
import { Words } from '../page/words.js';

/** A text's length is told by which of these it reaches, so that a menu item differs from a record in any language. */
const LENGTHS = [2, 4, 8, 16, 32];
const LENGTH_VALUE = 0.4;

/** A text is taken to have so many more words, so that one word alone cannot decide it. */
const PADDING = 2;

export type Terms = readonly (readonly [term: string, value: number])[];

/** Numbers say nothing of a subject. */
export const wordsOf = (text: string): string[] =>
  new Words(segment(text), { segmented: true }).all().filter((word) => !/^\d/.test(word));

export function wordTerms(words: readonly string[], isSelected: (word: string) => boolean): Terms {
  const selected = [...new Set(words)].filter(isSelected);
  return selected.map((word) => [word, 1 / Math.sqrt(selected.length + PADDING)]);
}

export const lengthTerms = (words: readonly string[]): Terms =>
  LENGTHS.filter((length) => words.length >= length).map((length) => [`${length}+ words`, LENGTH_VALUE]);
