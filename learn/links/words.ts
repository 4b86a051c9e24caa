/** Words as link models take them: the hashes that a topic model's terms have, whatever their field. */
import { unescape } from 'node:querystring';
import type { Words } from '../../page/words.js';
import { TermCounter, type Bag, type Span } from '../features/terms.js';

export const WORD_MASK = 2 ** 27 - 1;
const COUNT_BITS = 5;
const MOST_COUNTED = 2 ** COUNT_BITS - 1;
const PAGE_READ = 10_000;
const HAN = /[\u3400-\u9fff]/;
const FIELDS = { words: 1, characters: 1 };

/** Chinese is not segmented: its characters and their pairs are most of its words. */
function bagOf(text: string, take = (counter: TermCounter): Span => counter.words(text, true)): Bag {
  const counter = new TermCounter(false, FIELDS);
  const words = take(counter);
  counter.countWords('words', words);
  if (HAN.test(text)) counter.countCharacters('characters', counter.han(words), 2, 2);
  return counter.bag();
}

/** A short text's distinct words. */
export function wordsOf(text: string): number[] {
  if (!text) return [];
  const { terms } = bagOf(text);
  const words = new Array<number>(terms.length);
  for (let at = 0; at < terms.length; at++) words[at] = terms[at] & WORD_MASK;
  return words;
}

/**
 * The distinct words near a page's start, each with its count in its lowest bits. `words` are the text's without stop
 * words, for a caller that has them.
 */
export function countedWordsOf(text: string, words?: Words): Uint32Array {
  const share = Math.min(1, PAGE_READ / text.length);
  const take = words && ((counter: TermCounter): Span => counter.scanned(words, Math.ceil(share * words.length)));
  const { terms, counts } = bagOf(text.slice(0, PAGE_READ), take);
  const counted = new Uint32Array(terms.length);
  for (let at = 0; at < terms.length; at++)
    counted[at] = (terms[at] << COUNT_BITS) | Math.min(counts[at], MOST_COUNTED);
  return counted;
}

export const wordIn = (counted: number): number => counted >>> COUNT_BITS;
export const countIn = (counted: number): number => counted & MOST_COUNTED;

/** One number for some words together. */
export const phraseOf = (words: readonly number[]): number =>
  words.reduce((phrase, word) => (Math.imul(phrase, 31) + word) & WORD_MASK, 0);

/** An address's path, as text. */
export const pathText = (path: string): string => (path.includes('%') ? unescape(path) : path);
