/** The few reads in which the indexes differ. `readerOver` makes a whole reader of them. */
import type { Phrase } from '../../page/query.js';
import type { Facets, Filter, IndexReader, Selection } from '../search-index.js';
import type { Print, PrintSource } from './duplicates.js';
import type { FactSource } from './facts.js';
import type { StoredPage } from './stored.js';

/** Which relevant pages match. With no phrase, all do that pass the filter. */
export interface Criteria {
  readonly phrases: readonly Phrase[];
  /** One phrase is enough. */
  readonly any: boolean;
  readonly filter: Filter;
  readonly withImages?: boolean;
}

export interface Ranked extends Print {
  readonly score: number;
}

export interface Matches {
  readonly best: readonly Ranked[];
  readonly total: number;
  readonly facets?: Facets;
}

/** A word in the title is worth so many in the text. */
export const TITLE_WEIGHT = 8;
export const MAX_FACET_VALUES = 200;

export interface Backend
  extends
    PrintSource,
    FactSource,
    Pick<IndexReader, 'cursor' | 'rows' | 'scan' | 'changes' | 'tallies' | 'causes' | 'countOf' | 'hosts' | 'close'> {
  /** The best first, or with no phrase the latest fetched. */
  match(criteria: Criteria, limit: number, withFacets?: boolean): Promise<Matches>;
  /** Those of some pages that match. */
  matching(criteria: Criteria, ids: readonly string[]): Promise<string[]>;
  /** The relevant pages whose concepts have the highest cosine with these. */
  nearest(concepts: Float32Array, limit: number): Promise<Ranked[]>;
  /** In any order. */
  stored(ids: readonly string[]): Promise<StoredPage[]>;
  /** A page may come without its fingerprint, if it is known to share no band. */
  selected(selection: Selection): AsyncIterable<StoredPage[]>;
}
