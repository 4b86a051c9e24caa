import { heap, heapOf, kernel as wordKernel, stage, TEXT } from './word-kernel.js';

const kernel = wordKernel as typeof wordKernel & {
  encodeTerms(spelling: number, places: number, count: number, out: number): void;
  rank(counts: number, length: number, best: number, most: number): number;
  tally(hashes: number, length: number, counts: number, table: number, slots: number): void;
};

export interface ScanOptions {
  /** The text has been through `segment`, so a run of Han characters is a word. Otherwise each character is one. */
  readonly segmented?: boolean;
  readonly dropStopWords?: boolean;
}

export const TERM_BYTES = 7;

const align = (address: number): number => Math.ceil(address / 16) * 16;

/**
 * A text's words, folded so that case, accents, width and traditional forms make no difference. Its arrays are views
 * of the kernel's memory, and hold only until the next text is scanned. `terms` and `counts` share their space.
 */
export class Words {
  readonly length: number;
  readonly #spelling: number;
  readonly #hashes: number;
  readonly #places: number;

  constructor(text: string, { segmented = false, dropStopWords = false }: ScanOptions = {}) {
    // A unit becomes at most one word, of three bytes and a space.
    const most = align((text.length + 16) * 4);
    this.#spelling = TEXT + most;
    this.#hashes = this.#spelling + most;
    this.#places = this.#hashes + most;
    heapOf(this.#places + 3 * most);
    this.length = kernel.scan(TEXT, stage(text), this.#spelling, this.#hashes, this.#places, !segmented, dropStopWords);
  }

  /** Each word's 32-bit hash, in order. */
  hashes(): Uint32Array {
    return new Uint32Array(heap.buffer, this.#hashes, this.length);
  }

  /** The words as UTF-8, each followed by a space. */
  bytes(): Buffer {
    return heap.subarray(this.#spelling, this.#endOf(this.length - 1));
  }

  at(index: number): string {
    return heap.toString('utf8', this.#endOf(index - 1), this.#endOf(index) - 1);
  }

  /** Where a word starts and ends in the text. */
  spanAt(index: number): [number, number] {
    return [heap.readUInt32LE(this.#places + index * 12 + 4), heap.readUInt32LE(this.#places + index * 12 + 8)];
  }

  all(): string[] {
    return this.length === 0 ? [] : this.bytes().toString().slice(0, -1).split(' ');
  }

  /**
   * The words as a search index takes them: for each, a hash of its stem and a space. FTS5 indexes these short, even
   * terms in little over half the time that it takes to stem and index the words.
   */
  terms(): Buffer {
    const terms = this.#places + this.length * 12;
    const memory = heapOf(terms + (this.length + 1) * TERM_BYTES);
    kernel.encodeTerms(this.#spelling, this.#places, this.length, terms);
    return memory.subarray(terms, terms + this.length * TERM_BYTES);
  }

  /** How often each word occurs, given at its first occurrence; 0 at the others. */
  counts(): Uint32Array {
    const counts = this.#places + this.length * 12;
    const table = counts + this.length * 4;
    const slots = 2 ** Math.ceil(Math.log2(this.length * 1.5 + 1));
    const { buffer } = heapOf(table + slots * 8);
    kernel.tally(this.#hashes, this.length, counts, table, slots);
    return new Uint32Array(buffer, counts, this.length);
  }

  /** Where the most frequent words first occur, the most frequent first. The earlier wins a tie. */
  mostFrequent(most: number): Uint32Array {
    const counts = this.counts().byteOffset;
    const best = counts + this.length * 4;
    const { buffer } = heapOf(best + most * 4);
    return new Uint32Array(buffer, best, kernel.rank(counts, this.length, best, most));
  }

  #endOf(index: number): number {
    return this.#spelling + (index < 0 ? 0 : heap.readUInt32LE(this.#places + index * 12));
  }
}
