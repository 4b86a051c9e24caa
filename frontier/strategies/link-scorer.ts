/** What a strategy is made of. */
import type { Evidence } from '../../store/request-table.js';
import type { LinkGraph } from '../link-graph.js';

/** A URL that has yet to be fetched, with what the links to it say. It has at least one. */
export interface Candidate extends Readonly<Evidence> {
  readonly url: string;
  /** The fewest links between a seed and it. */
  readonly depth: number;
  /** Its place in the order of discovery. */
  readonly turn: number;
}

/**
 * Says what a URL is worth. It keeps no state of its own: what it learns is plain data, which is saved with the crawl
 * and sent to every frontier.
 */
export interface LinkScorer<Knowledge = unknown> {
  readonly name: string;
  /** From 0 to 1, and the highest is fetched first. `undefined` drops the URL until something changes its score. */
  score(candidate: Candidate, knowledge: Knowledge | undefined): number | undefined;
  /** Is called now and then as the crawl grows, with what it gave last time. */
  learn?(graph: LinkGraph, earlier: Knowledge | undefined): Knowledge;
  /** The figures behind a score, for `dowser why`. */
  explain?(candidate: Candidate, knowledge: Knowledge | undefined): Record<string, number>;
}
