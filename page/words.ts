import { heap, heapOf, kernel as wordKernel, stage, TEXT } from './word-kernel.js';

/** See tally.ts, search-terms.ts and utf8.ts in kernels/assembly/text. */
const kernel = wordKernel as typeof wordKernel & {
  tally(hashes: number, length: number, entries: number, uses: number, table: number, slots: number): number;
  rank(entries: number, distinct: number, best: number, most: number): number;
  encodeTerms(
    spelling: number,
    places: number,
    entries: number,
    distinct: number,
    uses: number,
    length: number,
    known: number,
    out: number,
  ): void;
  writeUtf8(text: number, units: number, out: number): number;
};

export interface ScanOptions {
  /** The text has been through `segment`, so a run of Han characters is a word. Otherwise each character is one. */
  readonly segmented?: boolean;
  readonly dropStopWords?: boolean;
  /** Also find where each word stands in the text, which takes several times as long. */
  readonly spans?: boolean;
}

/** Where the kernel has counted some hashes. */
export interface Tally {
  readonly hashes: number;
  /** For each distinct hash, the word at which it first occurs, and its count. */
  readonly entries: number;
  readonly distinct: number;
  /** For each word, its entry, and how often it has occurred so far. */
  readonly uses: number;
}

export const TERM_BYTES = 7;
/** The kernel works on vectors, which reach past the end of what they read and write. */
const MARGIN = 64;

/**
 * A text's words, folded so that case, accents, width and traditional forms make no difference. They are in the
 * kernel's memory, as are the buffers that the methods give, and hold only until the next text is scanned.
 */
export class Words {
  readonly length: number;
  /** The words as UTF-8, each followed by a space. */
  readonly spelling: number;
  readonly hashes: number;
  /** For each word, the end of its spelling, and its start and end in the text. */
  readonly places: number;
  readonly #units: number;
  #free: number;
  #tally: Tally | undefined;
  #utf8: { readonly start: number; readonly end: number } | undefined;

  constructor(text: string, { segmented = false, dropStopWords = false, spans = false }: ScanOptions = {}) {
    // A unit becomes at most one word, of three bytes and a space.
    const most = 16 * Math.ceil(text.length / 4) + MARGIN;
    this.#units = text.length;
    this.spelling = TEXT + most;
    this.hashes = this.spelling + most;
    this.places = this.hashes + most;
    this.length = kernel.scan(
      TEXT,
      stage(text),
      this.spelling,
      this.hashes,
      this.places,
      !segmented,
      dropStopWords,
      spans,
    );
    this.#free = this.places + 12 * this.length;
  }

  at(index: number): string {
    return heap.toString('utf8', this.endOf(index - 1), this.endOf(index) - 1);
  }

  /** Where a word starts and ends in the text, if `spans` were asked for. */
  spanAt(index: number): [number, number] {
    return [heap.readUInt32LE(this.places + index * 12 + 4), heap.readUInt32LE(this.places + index * 12 + 8)];
  }

  /** Each word's 32-bit hash, in order. */
  hashArray(): Int32Array {
    return new Int32Array(heap.buffer, this.hashes, this.length);
  }

  all(): string[] {
    return this.length === 0 ? [] : heap.toString('utf8', this.spelling, this.endOf(this.length - 1) - 1).split(' ');
  }

  /**
   * The words as a search index takes them: for each, a hash of its stem and a space. FTS5 indexes these short, even
   * terms in little over half the time that it takes to stem and index the words.
   */
  terms(): Buffer {
    const { entries, distinct, uses } = this.tally;
    const known = this.allot(8 * distinct);
    const terms = this.allot(TERM_BYTES * this.length);
    kernel.encodeTerms(this.spelling, this.places, entries, distinct, uses, this.length, known, terms);
    return heap.subarray(terms, terms + TERM_BYTES * this.length);
  }

  /** Where the most frequent words first occur, the most frequent first. The earlier wins a tie. */
  mostFrequent(most: number): number[] {
    const { entries, distinct } = this.tally;
    const best = this.allot(8 * most);
    const firsts: number[] = [];
    for (const found = kernel.rank(entries, distinct, best, most); firsts.length < found;)
      firsts.push(heap.readUInt32LE(best + 8 * firsts.length));
    return firsts;
  }

  /** Where the text itself is in the kernel's memory, as UTF-8 between two line breaks. */
  get utf8(): { readonly start: number; readonly end: number } {
    if (this.#utf8) return this.#utf8;
    const start = this.allot(3 * this.#units) + 1;
    const end = kernel.writeUtf8(TEXT, this.#units, start);
    heap[start - 1] = heap[end] = 0x0a;
    return (this.#utf8 = { start, end });
  }

  get tally(): Tally {
    return (this.#tally ??= this.tallyOf(this.hashes));
  }

  /** Counts any hashes of which there is one for each word. */
  tallyOf(hashes: number): Tally {
    const slots = 4 << (31 - Math.clz32(this.length | 1));
    const uses = this.allot(8 * this.length);
    const entries = this.allot(8 * this.length);
    const table = this.allot(8 * slots);
    const distinct = kernel.tally(hashes, this.length, entries, uses, table, slots);
    this.#free = entries + 8 * distinct;
    return { hashes, entries, distinct, uses };
  }

  /** Sets aside some of the kernel's memory. If that makes it grow, the buffers that were given before are lost. */
  allot(bytes: number): number {
    const start = 16 * Math.ceil(this.#free / 16);
    heapOf((this.#free = start + bytes + MARGIN));
    return start;
  }

  /** Where the spelling of a word, and its space, end. */
  endOf(index: number): number {
    return this.spelling + (index < 0 ? 0 : heap.readUInt32LE(this.places + index * 12));
  }
}
