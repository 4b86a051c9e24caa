import { segment } from './chinese.js';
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

export function chineseKeywords(text: string): string[] {
  const spaced = segment(text.slice(0, SEGMENTED_LENGTH));
  return keywordsIn(new Words(spaced, { segmented: true, dropStopWords: true }));
}
