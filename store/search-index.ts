/** What any search index offers: one row a URL, whatever became of it, and ranked search over the relevant pages. */
import type { Heading, Image } from '../schemas/page.js';
import type { Batch } from '../schemas/stage.js';
import type { Document, Reason, Verdict } from '../schemas/topics.js';

/** A URL's row. Where the outcome is a `Reason` there was no page, `detail` says more, and the page's fields are empty. */
export interface IndexedPage {
  readonly id: string;
  readonly url: string;
  readonly title: string;
  readonly label: string | null;
  readonly relevance: number | null;
  readonly outcome: Verdict | Reason;
  readonly detail: string;
  /** ISO 8601, in UTC. */
  readonly fetchedAt: string;
  readonly language: string | null;
  readonly contentHash: string | null;
  readonly keywords: readonly string[];
  readonly probabilities: Readonly<Record<string, number>>;
  readonly meta: Readonly<Record<string, string>>;
  readonly headings: readonly Heading[];
  readonly images: readonly Image[];
  /** A paragraph a line. */
  readonly text: string;
}

export interface Hit {
  readonly url: string;
  readonly title: string;
  readonly label: string;
  /** BM25: higher is better. */
  readonly score: number;
  /** Plain text. `highlights` are the start and end of each match in it. */
  readonly snippet: string;
  readonly highlights: readonly (readonly [number, number])[];
  readonly keywords: readonly string[];
}

export interface Tally {
  readonly outcome: Verdict | Reason;
  readonly label: string | null;
  readonly language: string | null;
  readonly count: number;
}

export interface IndexWriter {
  /** Of a URL's visits the latest wins, but a visit that gave no page never replaces one that did. */
  write(batch: Batch<Document>): void | Promise<void>;
  commit(cursor: number): void | Promise<void>;
  close(): void | Promise<void>;
}

export interface IndexReader {
  /** The capture's position up to which the index is complete. */
  cursor(): Promise<number>;
  search(query: string, limit: number): Promise<Hit[]>;
  pages(which: 'relevant' | 'all'): AsyncIterable<IndexedPage>;
  tallies(): Promise<Tally[]>;
  close(): void | Promise<void>;
}
