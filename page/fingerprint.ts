/** What makes two texts near-duplicates, and the fingerprint by which such texts find each other. */
import { hash } from 'node:crypto';
import type { Page } from '../schemas/page.js';
import { wordsOfText } from './terms.js';
import { heap, kernel as wordKernel } from './word-kernel.js';
import type { Tally, Words } from './words.js';

/** See kernels/assembly/text/fingerprint.ts. */
const kernel = wordKernel as typeof wordKernel & {
  pairIdeographs(spelling: number, hashes: number, places: number, length: number, out: number): boolean;
  fingerprint(
    terms: number,
    uses: number,
    length: number,
    text: number,
    bytes: number,
    bands: number,
    rows: number,
    salt: number,
    out: number,
  ): void;
};

/** How often each term occurs. The vector's components are the square roots, so that no one word decides. */
export type TermCounts = ReadonlyMap<number, number>;

type Fingerprinted = Pick<Page, 'title' | 'headline' | 'mainText' | 'isBare'>;

export const DUPLICATE_COSINE = 0.9;
/** A band's key is so many digits in base 32. */
export const BAND_LENGTH = 8;

/** Texts that share a fraction J of their words share a band with the chance 1 − (1 − J^ROWS)^BANDS. */
const BANDS = 20;
const ROWS = 6;
const TELLING_TERMS = 40;
const FINGERPRINT_LENGTH = BANDS * (BAND_LENGTH + 1) - 1;

/** A text's words. Any two Chinese texts have most characters in common, so each is taken with the word before it. */
function termsOf(words: Words): Tally {
  const pairs = words.allot(4 * words.length);
  const hasPairs = kernel.pairIdeographs(words.spelling, words.hashes, words.places, words.length, pairs);
  return hasPairs ? words.tallyOf(pairs) : words.tally;
}

/** A text that is short or bare, and does not open with its headline, may be only the site's template. */
function saltOf({ title, headline, mainText, isBare }: Fingerprinted, terms: number): number {
  if ((terms >= TELLING_TERMS && !isBare) || headline.includes(mainText.split('\n', 1)[0])) return 0;
  return hash('sha1', title, 'buffer').readInt32LE();
}

/**
 * The keys of a page's bands, with a space between them; empty if it has no words. Pages whose tables differ in a number
 * share none. `words` are the main text's without stop words, for a caller that has them.
 */
export function fingerprintOf(page: Fingerprinted, words = wordsOfText(page.mainText)): string {
  if (words.length === 0) return '';
  const salt = saltOf(page, words.length);
  const { hashes, uses } = termsOf(words);
  const { start, end } = words.utf8;
  const out = words.allot(FINGERPRINT_LENGTH);
  kernel.fingerprint(hashes, uses, words.length, start, end + 1 - start, BANDS, ROWS, salt, out);
  return heap.toString('latin1', out, out + FINGERPRINT_LENGTH);
}

export const bandsOf = (fingerprint: string): string[] => (fingerprint ? fingerprint.split(' ') : []);

export function termCountsOf(text: string): TermCounts {
  const { hashes, entries, distinct } = termsOf(wordsOfText(text));
  const counts = new Map<number, number>();
  // As signed integers, the keys need no allocation.
  for (let entry = entries; entry < entries + 8 * distinct; entry += 8)
    counts.set(heap.readInt32LE(hashes + 4 * heap.readUInt32LE(entry)), heap.readUInt32LE(entry + 4));
  return counts;
}

export function cosineOf(a: TermCounts, b: TermCounts): number {
  let [product, totalA, totalB] = [0, 0, 0];
  for (const [term, count] of a) {
    totalA += count;
    product += Math.sqrt(count * (b.get(term) ?? 0));
  }
  for (const count of b.values()) totalB += count;
  return product && product / Math.sqrt(totalA * totalB);
}
