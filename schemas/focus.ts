/** What counts as relevant to a crawl: its subject, in the terms of a model. */
export interface Focus {
  /** The labels whose probabilities add up to a page's relevance. */
  readonly labels: readonly string[];
  /** At 0 every page is relevant, whatever its language. */
  readonly minRelevance: number;
}

/** The label of pages that are on none of the subjects. */
export const CATCH_ALL = 'other';
