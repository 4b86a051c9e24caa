import { createRequire } from 'node:module';
import type { Jieba } from '@node-rs/jieba';
import { HAN_RUN, simplify } from './chinese.js';
import { Words } from './words.js';

const KEYWORDS = 10;
/** Segmenting is slow, and the start of a Chinese text shows its subject. */
const SEGMENTED_LENGTH = 1000;
const WORTH_LISTING = /^\p{L}.{2}|^\p{Script=Han}{2}/u;

/** The most frequent of some words, leaving out numbers and the very short. The earlier wins a tie. */
export function keywordsIn(words: Words): string[] {
  const keywords: string[] = [];
  for (const at of words.mostFrequent(4 * KEYWORDS)) {
    const word = words.at(at);
    if (WORTH_LISTING.test(word) && keywords.push(word) === KEYWORDS) break;
  }
  return keywords;
}

let segmenter: Jieba | undefined;

/** Jieba's hidden Markov model alone gives keywords as good as its dictionary's, and has nothing to load. */
export function chineseKeywords(text: string): string[] {
  segmenter ??= new (createRequire(import.meta.url)('@node-rs/jieba') as typeof import('@node-rs/jieba')).Jieba();
  const parts = text.slice(0, SEGMENTED_LENGTH).split(HAN_RUN);
  const runs = simplify(parts.filter((_, at) => at % 2 === 1).join('\n'));
  const cut = segmenter.cut(runs, true).join(' ').split('\n');
  const spaced = parts.map((part, at) => (at % 2 === 1 ? cut[at >> 1] : part)).join(' ');
  return keywordsIn(new Words(spaced, { segmented: true, dropStopWords: true }));
}
