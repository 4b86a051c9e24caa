import type { Yield } from './tallies.js';

/** Limits on a whole crawl, beside that on its pages. Requests in flight are finished, so each may be passed by a little. */
export interface Budget {
  /** Counts over all runs. */
  readonly maxRelevant?: number;
  /** Of responses' bodies, over all runs. */
  readonly maxBytes?: number;
  /** The seconds that this run may last. */
  readonly maxTime?: number;
}

export type Limit = 'relevant' | 'bytes' | 'time';

/** `totals` are summed over all of a crawl's frontiers. */
export function limitReached(totals: Yield, seconds: number, budget: Budget): Limit | undefined {
  const { maxRelevant = Infinity, maxBytes = Infinity, maxTime = Infinity } = budget;
  if (totals.relevant >= maxRelevant) return 'relevant';
  if (totals.bytes >= maxBytes) return 'bytes';
  return seconds >= maxTime ? 'time' : undefined;
}
