/** A page's search terms. */
import { heap } from './word-kernel.js';
import { TERM_BYTES, Words } from './words.js';

/** Stop words are left out of a text. */
export const wordsOfText = (text: string): Words => new Words(text, { dropStopWords: true });

/** The text that some words are of, as UTF-8. */
export function bytesOf({ utf8 }: Words): Uint8Array {
  return Buffer.from(heap.subarray(utf8.start, utf8.end));
}

export const titleTermsOf = (title: string): Uint8Array => Buffer.from(new Words(title).terms());

/** `words` are scanned over if there is an `aside`, so take all else from them first. */
export function textTermsOf(words: Words, aside: string): Uint8Array {
  const terms = Buffer.from(words.terms());
  return aside ? Buffer.concat([terms, wordsOfText(aside).terms()]) : terms;
}

const LETTERS = Buffer.from('0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_');

/** Terms in ASCII, with a space between them: the 42 bits of each as seven letters. */
export function spellTerms(terms: Uint8Array): string {
  const spelt = Buffer.allocUnsafe((terms.length / TERM_BYTES) * 8);
  for (let from = 0, to = 0; from < terms.length; from += TERM_BYTES, to += 8) {
    let left = 0;
    for (let at = 0; at < 6; at++) {
      spelt[to + at] = LETTERS[terms[from + at] & 63];
      left |= ((terms[from + at] >> 6) & 1) << at;
    }
    spelt[to + 6] = LETTERS[left];
    spelt[to + 7] = 0x20;
  }
  return spelt.toString('latin1', 0, spelt.length - 1);
}

/** As `spellTerms`, for a query's terms, which are a character a byte. */
export const spellPhrase = (terms: string): string => spellTerms(Buffer.from(terms, 'latin1'));
