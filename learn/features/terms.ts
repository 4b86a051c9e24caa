import { segment } from '../../page/chinese.js';
import { heap, kernel as wordKernel, stage, TEXT } from '../../page/word-kernel.js';
import type { Words } from '../../page/words.js';
import { FIELDS, type FeatureSettings, type Field } from './fields.js';

/** See bag.ts, spelling.ts and address-shape.ts in kernels/assembly/text. */
const kernel = wordKernel as typeof wordKernel &
  Record<'spelling' | 'terms' | 'counts' | 'spans', { readonly value: number }> & {
    clearBag(): void;
    bagSize(): number;
    addWords(text: number, length: number, split: boolean, drop: boolean): number;
    addVerbatim(text: number, length: number): number;
    addBytes(bytes: number, length: number): number;
    addHan(start: number, end: number): number;
    addAddressName(path: number, end: number): number;
    addAddressShape(host: number, path: number, end: number, isFront: boolean): number;
    countWords(tag: number, start: number, end: number, limit: number): void;
    countCharacters(tag: number, start: number, end: number, shortest: number, longest: number): void;
  };

/**
 * A page's distinct terms, a field after another, and how often each occurs. A term is 32 bits: four for its field,
 * one for its vocabulary (Chinese, or not), and 27 of a hash. Model files hold terms, so they never change.
 */
export interface Bag {
  readonly terms: Uint32Array;
  readonly counts: Uint16Array;
}

/** A stretch of the bytes that a `TermCounter` has been given. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export const MAX_TERMS = 0xffff;

export const isChinese = (term: number): boolean => ((term >>> 27) & 1) === 1;

const [SPELLING, TERMS, COUNTS, SPANS] = [kernel.spelling, kernel.terms, kernel.counts, kernel.spans].map(
  ({ value }) => value,
);
const NUMBERS = new Map(FIELDS.map((field, at) => [field, at + 1]));

/** Counts the terms of one page. It works in the kernel's memory, so it holds only until the next one is made. */
export class TermCounter {
  #end = 0;

  /** Only `fields` are counted. */
  constructor(
    readonly chinese: boolean,
    readonly fields: FeatureSettings['fields'],
  ) {
    kernel.clearBag();
  }

  /** Takes in a text as folded words. Texts taken one after the other lie side by side. */
  words(text: string, dropStopWords = false): Span {
    return this.#upTo(kernel.addWords(TEXT, stage(this.chinese ? segment(text) : text), !this.chinese, dropStopWords));
  }

  /** Takes in the first `count` of some words that have been scanned already, and leaves them as they are. */
  scanned(words: Words, count: number): Span {
    return this.#upTo(kernel.addBytes(words.spelling, words.endOf(count - 1) - words.spelling));
  }

  /** Takes in a text as it is. */
  verbatim(text: string): Span {
    return this.#upTo(kernel.addVerbatim(TEXT, stage(text)));
  }

  /** Takes in again the Han characters of a span, and nothing between them. */
  han({ start, end }: Span): Span {
    return this.#upTo(kernel.addHan(start, end));
  }

  /** Takes in the last of some steps, as `/name$`. */
  addressName(steps: Span): Span {
    return this.#upTo(kernel.addAddressName(steps.start, steps.end));
  }

  /** Takes in words for how an address is built. Its `steps` lie right after its `host`. */
  addressShape(host: Span, steps: Span, isFront: boolean): Span {
    return this.#upTo(kernel.addAddressShape(host.start, steps.start, steps.end, isFront));
  }

  textOf({ start, end }: Span): string {
    return heap.toString('utf8', SPELLING + start, SPELLING + end);
  }

  countWords(field: Field, { start, end }: Span, limit = MAX_TERMS): void {
    if (this.fields[field]) kernel.countWords(this.#tag(field), start, end, limit);
  }

  countCharacters(field: Field, { start, end }: Span, shortest: number, longest: number): void {
    if (this.fields[field]) kernel.countCharacters(this.#tag(field), start, end, shortest, longest);
  }

  /** It holds until the next text is scanned. */
  bag(): Bag {
    const { buffer } = heap;
    const size = kernel.bagSize();
    return { terms: new Uint32Array(buffer, TERMS, size), counts: new Uint16Array(buffer, COUNTS, size) };
  }

  /** How the term at a position in the bag is written. */
  spell(position: number): string {
    const span = SPANS + position * 8;
    return this.textOf({ start: heap.readUInt32LE(span), end: heap.readUInt32LE(span + 4) });
  }

  #upTo(end: number): Span {
    const start = this.#end;
    this.#end = end;
    return { start, end };
  }

  #tag(field: Field): number {
    return NUMBERS.get(field)! * 2 + Number(this.chinese);
  }
}
