/** What makes two texts near-duplicates, and the fingerprint by which such texts find each other. */
import { hash } from 'node:crypto';
import { loadKernel, reserve } from '../kernels/load.js';
import type { Page } from '../schemas/page.js';
import { wordsOfText } from './terms.js';
import type { Words } from './words.js';

interface FingerprintKernel {
  readonly heapBase: WebAssembly.Global;
  fingerprint(
    terms: number,
    length: number,
    text: number,
    bytes: number,
    table: number,
    slots: number,
    bands: number,
    rows: number,
    salt: number,
    out: number,
  ): void;
}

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
const IDEOGRAPH = /[\u3040-\u9fff]/;

const kernel = loadKernel<FingerprintKernel>('fingerprint');
const OUT = Math.ceil((kernel.heapBase.value as number) / 16) * 16;
const TERMS = OUT + 1024;
let heap = Buffer.alloc(0);

/** A text's words. Any two Chinese texts have most characters in common, so each is taken with the word before it. */
function termsOf(text: string, words: Words): Uint32Array {
  const hashes = words.hashes();
  if (!IDEOGRAPH.test(text)) return hashes;
  return hashes.map((own, at) => {
    const unit = text.charCodeAt(words.spanAt(at)[0]);
    return at > 0 && unit >= 0x3040 && unit <= 0x9fff ? Math.imul(hashes[at - 1], 0x9e3779b1) ^ own || 1 : own;
  });
}

/** A text that is short or bare, and does not open with its headline, may be only the site's template. */
function saltOf({ title, headline, mainText, isBare }: Fingerprinted, terms: number): number {
  if ((terms >= TELLING_TERMS && !isBare) || headline.includes(mainText.split('\n', 1)[0])) return 0;
  return hash('sha1', title, 'buffer').readInt32LE();
}

/**
 * The keys of a page's bands, with a space between them; empty if it has no words. Pages whose tables differ in a number
 * share none. `words` are the main text's without stop words, and `utf8` its bytes, for a caller that has them.
 */
export function fingerprintOf(
  page: Fingerprinted,
  words = wordsOfText(page.mainText),
  utf8: Uint8Array = Buffer.from(page.mainText),
): string {
  if (words.length === 0) return '';
  const salt = saltOf(page, words.length);
  const terms = termsOf(page.mainText, words);
  const slots = 2 ** Math.ceil(Math.log2(terms.length * 1.5));
  const table = TERMS + terms.byteLength;
  const bytes = table + slots * 8 + 1;
  if (heap.length < bytes + utf8.length + 32) heap = Buffer.from(reserve(kernel, bytes + utf8.length + 32));
  new Uint32Array(heap.buffer, TERMS, terms.length).set(terms);
  heap.set(utf8, bytes);
  heap[bytes - 1] = heap[bytes + utf8.length] = 0x0a;
  kernel.fingerprint(TERMS, terms.length, bytes, utf8.length + 1, table, slots, BANDS, ROWS, salt, OUT);
  return heap.toString('latin1', OUT, OUT + BANDS * (BAND_LENGTH + 1) - 1);
}

export const bandsOf = (fingerprint: string): string[] => (fingerprint ? fingerprint.split(' ') : []);

export function termCountsOf(text: string): TermCounts {
  const counts = new Map<number, number>();
  // As signed integers, the keys need no allocation.
  for (const term of termsOf(text, wordsOfText(text))) counts.set(term | 0, (counts.get(term | 0) ?? 0) + 1);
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
