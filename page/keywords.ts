import { chineseTerms } from './chinese.js';
import { Words } from './words.js';

const KEYWORDS = 10;
/** Segmenting is slow, and the start of a Chinese text shows its subject. */
const SEGMENTED_LENGTH = 1000;
const WORTH_LISTING = /^\p{L}.{2}|^\p{Script=Han}{2}/u;

/** The most frequent of some words, leaving out numbers and the very short. The earlier wins a tie. */
export function keywordsIn(words: Words): string[] {
  const counts = words.counts();
  const best: { word: string; count: number }[] = [];
  let least = 0;
  for (let at = 0; at < counts.length; at++) {
    const count = counts[at];
    if (count <= least) continue;
    const word = words.at(at);
    if (!WORTH_LISTING.test(word)) continue;
    best.splice(best.findLastIndex((kept) => kept.count >= count) + 1, 0, { word, count });
    if (best.length > KEYWORDS) best.pop();
    if (best.length === KEYWORDS) least = best[KEYWORDS - 1].count;
  }
  return best.map(({ word }) => word);
}

export function chineseKeywords(text: string): string[] {
  const spaced = text
    .slice(0, SEGMENTED_LENGTH)
    .replace(/\p{Script=Han}+/gu, (run) => ` ${chineseTerms(run).join(' ')} `);
  return keywordsIn(new Words(spaced, { segmented: true, dropStopWords: true }));
}
