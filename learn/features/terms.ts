import { loadKernel } from '../../kernels/load.js';
import { segment } from '../../page/chinese.js';
import { Words } from '../../page/words.js';
import { FIELDS, type FeatureSettings, type Field } from './fields.js';

interface TermKernel {
  readonly SPELLING_BYTES: WebAssembly.Global;
  readonly spelling: WebAssembly.Global;
  readonly terms: WebAssembly.Global;
  readonly counts: WebAssembly.Global;
  readonly spans: WebAssembly.Global;
  clear(): void;
  size(): number;
  countWords(tag: number, start: number, end: number, limit: number): void;
  countCharacters(tag: number, start: number, end: number, shortest: number, longest: number): void;
}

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

const kernel = loadKernel<TermKernel>('terms');
const { buffer } = kernel.memory;
const spelling = Buffer.from(buffer, kernel.spelling.value as number, kernel.SPELLING_BYTES.value as number);
const terms = new Uint32Array(buffer, kernel.terms.value as number, MAX_TERMS);
const counts = new Uint16Array(buffer, kernel.counts.value as number, MAX_TERMS);
const spans = new Uint32Array(buffer, kernel.spans.value as number, MAX_TERMS * 2);

/** Counts the terms of one page. It works in the kernel's memory, so it holds only until the next one is made. */
export class TermCounter {
  #end = 0;

  /** Only `fields` are counted. */
  constructor(
    readonly chinese: boolean,
    readonly fields: FeatureSettings['fields'],
  ) {
    kernel.clear();
  }

  /** Takes in a text as folded words. Texts taken one after the other lie side by side. */
  words(text: string, dropStopWords = false): Span {
    const bytes = new Words(this.chinese ? segment(text) : text, { segmented: this.chinese, dropStopWords }).bytes();
    const start = this.#end;
    if (start + bytes.length <= spelling.length) {
      spelling.set(bytes, start);
      this.#end += bytes.length;
    }
    return { start, end: this.#end };
  }

  /** Takes in a text as it is. */
  verbatim(text: string): Span {
    const start = this.#end;
    this.#end += spelling.write(text, start);
    return { start, end: this.#end };
  }

  textOf({ start, end }: Span): string {
    return spelling.toString('utf8', start, end);
  }

  countWords(field: Field, { start, end }: Span, limit = MAX_TERMS): void {
    if (this.fields[field]) kernel.countWords(this.#tag(field), start, end, limit);
  }

  countCharacters(field: Field, { start, end }: Span, shortest: number, longest: number): void {
    if (this.fields[field]) kernel.countCharacters(this.#tag(field), start, end, shortest, longest);
  }

  bag(): Bag {
    return { terms: terms.subarray(0, kernel.size()), counts: counts.subarray(0, kernel.size()) };
  }

  /** How the term at a position in the bag is written. */
  spell(position: number): string {
    return this.textOf({ start: spans[position * 2], end: spans[position * 2 + 1] });
  }

  #tag(field: Field): number {
    return (FIELDS.indexOf(field) + 1) * 2 + Number(this.chinese);
  }
}
