/** What any search index offers: one row a URL, whatever became of it, and ranked search over the relevant pages. */
import type { Entity, Mention } from '../schemas/entities.js';
import type { Forgotten } from '../schemas/forgotten.js';
import type { Heading, Image } from '../schemas/page.js';
import type { DataRecord } from '../schemas/records.js';
import type { Batch } from '../schemas/stage.js';
import type { Document, Fields, Reason, Verdict } from '../schemas/topics.js';

/** What became of a URL. A page is `gone` once its server says so; its last good copy is kept, but is not searched. */
export type Standing = Verdict | Reason | 'gone';

/** The light part of a URL's row. Where there was no page, `label` is null and `detail` says more. */
export interface Row {
  readonly id: string;
  readonly url: string;
  readonly title: string;
  readonly label: string | null;
  readonly relevance: number | null;
  readonly outcome: Standing;
  readonly detail: string;
  /** ISO 8601, in UTC. */
  readonly fetchedAt: string;
  /** Where the visit's record starts in the capture. */
  readonly position: number;
  readonly language: string | null;
  readonly probabilities: Readonly<Record<string, number>>;
}

export interface LightRow extends Row {
  /** The direction of the page's concept vector, at length 1 and to two or three digits. Empty if the model has no layers. */
  readonly concepts: Float32Array;
}

export interface IndexedPage extends Row {
  readonly contentHash: string | null;
  /** When the first copy was fetched, and when the page was last seen to have changed or gone. */
  readonly firstSeenAt: string | null;
  readonly changedAt: string | null;
  /** The title without the site's name. */
  readonly headline: string | null;
  readonly author: string | null;
  /** The date that the page gives for itself: YYYY-MM-DD. */
  readonly date: string | null;
  readonly canonical: string | null;
  readonly licence: string | null;
  /** The ways in which the page opts out of machine training. */
  readonly optOuts: readonly string[];
  readonly keywords: readonly string[];
  readonly meta: Readonly<Record<string, string>>;
  readonly headings: readonly Heading[];
  readonly images: readonly Image[];
  readonly records: readonly DataRecord[];
  readonly mentions: readonly Mention[];
  /** What a user's own stage added. */
  readonly fields: Fields;
  /** The main text, a paragraph a line. */
  readonly text: string;
  readonly markdown?: string;
}

export type Change = 'new' | 'changed' | 'gone';

export interface ExportedPage extends IndexedPage {
  /** The URL that stands for this page's near-duplicates, if that is another. That one lists the rest. */
  readonly duplicateOf: string | null;
  readonly duplicates: readonly string[];
  /** Only where changes were asked for. */
  readonly change?: Change;
}

export interface Selection {
  /** Every URL that has an outcome, not only the relevant pages. */
  readonly all?: boolean;
  /** Only the pages that are new, changed or gone since this time, in ms. Those that were once relevant count too. */
  readonly since?: number;
  readonly markdown?: boolean;
}

export const FACETS = ['label', 'site', 'language', 'date'] as const;
export type Facet = (typeof FACETS)[number];

/** A page must have one of the values of each facet that is given. */
export interface Filter {
  readonly label?: readonly string[];
  /** Host names, without a port. */
  readonly site?: readonly string[];
  readonly language?: readonly string[];
  /** Years or months, as `2024` or `2024-06`: of the page's own date or, if it gives none, of its fetch. */
  readonly date?: readonly string[];
}

export interface SearchRequest {
  /** Words, and "phrases" in quotes. With none, every relevant page matches, the latest fetched first. */
  readonly query: string;
  readonly filter?: Filter;
  readonly offset?: number;
  readonly limit: number;
  /** Count the matching pages by each facet. */
  readonly facets?: boolean;
}

export interface Hit {
  readonly id: string;
  readonly url: string;
  readonly title: string;
  readonly label: string;
  /** BM25, or a cosine among similar pages: higher is better. */
  readonly score: number;
  /** Plain text. `highlights` are the start and end of each match in it. */
  readonly snippet: string;
  readonly highlights: readonly (readonly [number, number])[];
  readonly keywords: readonly string[];
  readonly language: string;
  readonly date: string | null;
  readonly fetchedAt: string;
  /** The URLs of its near-duplicates, which are not hits of their own. */
  readonly duplicates: readonly string[];
}

/** For each facet, its commonest values first. Dates are months. */
export type Facets = Readonly<Record<Facet, readonly { readonly value: string; readonly count: number }[]>>;

export interface Results {
  readonly hits: readonly Hit[];
  /** The pages that match, near-duplicates included. */
  readonly total: number;
  /** Whether there are hits past these. */
  readonly more: boolean;
  readonly facets?: Facets;
}

export interface ImageHit extends Image {
  readonly page: Pick<Row, 'id' | 'url' | 'title'>;
}

export interface EntityRequest extends Pick<SearchRequest, 'offset' | 'limit'> {
  readonly type: string;
  /** Words, and conditions such as `publisher:penguin year:>2005`. */
  readonly query: string;
}

export interface EntityHit extends Entity {
  readonly score: number;
}

export interface Tally {
  readonly outcome: Standing;
  readonly label: string | null;
  readonly language: string | null;
  readonly count: number;
}

export interface Cause extends Pick<Row, 'outcome' | 'detail'> {
  readonly count: number;
  /** One of the URLs. */
  readonly example: string;
}

export interface HostTally {
  readonly host: string;
  readonly total: number;
  readonly relevant: number;
}

/** What is done is durable once `commit` resolves. A reader opened later sees it, and an open one within a second. */
export interface IndexWriter {
  /** Of a URL's visits the latest wins, but one that gave no good page never replaces one that did. */
  write(batch: Batch<Document>): void | Promise<void>;
  /** Deletes rows, and keeps any later write from bringing them back. Gives their number. It commits. */
  remove(target: Forgotten): number | Promise<number>;
  /** Replaces what a relevant page says of entities, until its next visit. */
  setMentions(id: string, mentions: readonly Mention[]): void | Promise<void>;
  /** The cursor never moves back, so 0 leaves it as it is. */
  commit(cursor: number): void | Promise<void>;
  close(): void | Promise<void>;
}

export interface IndexReader {
  /** The capture's position up to which the index is complete. */
  cursor(): Promise<number>;
  /** Pages that hold every phrase or, if there are none, any. */
  find(request: SearchRequest): Promise<Results>;
  /** The images of the pages that match. */
  images(request: SearchRequest): Promise<{ readonly images: readonly ImageHit[]; readonly more: boolean }>;
  /** The relevant pages nearest to one, by concept vector or else by keywords. Its near-duplicates are left out. */
  similar(id: string, limit: number): Promise<Hit[]>;
  page(id: string): Promise<IndexedPage | undefined>;
  /** The rows of those ids that have one, in the order given. */
  rows(ids: readonly string[]): Promise<LightRow[]>;
  /** Every row in the order of ids, in bounded memory. */
  scan(after?: string): AsyncIterable<LightRow>;
  /** The pages as they stand when reading starts. Other reads of this reader may see nothing newer until it ends. */
  pages(selection: Selection): AsyncIterable<ExportedPage>;
  /** How many relevant pages are new, changed or gone since a time, in ms. */
  changes(since: number): Promise<Readonly<Record<Change, number>>>;
  tallies(): Promise<Tally[]>;
  /** Why URLs gave no page, the commonest first. */
  causes(limit: number): Promise<Cause[]>;
  /** How many rows `remove` would delete. */
  countOf(target: Forgotten): Promise<number>;
  /** The hosts with the most rows. */
  hosts(limit: number): Promise<HostTally[]>;
  /** The types of entity that pages mention, with their attributes. */
  entityTypes(): Promise<Record<string, string[]>>;
  entities(type?: string): AsyncIterable<Entity>;
  findEntities(request: EntityRequest): Promise<{ readonly hits: readonly EntityHit[]; readonly more: boolean }>;
  close(): void | Promise<void>;
}
