/** What a crawl's processes tell each other as it runs. It has a topic of its own, as it changes many times a second. */
import type { Yield } from '../../frontier/tallies.js';
import type { TopicShelf } from '../../runtime/kafka/topic-shelf.js';
import type { StageMetrics } from '../../schemas/metrics.js';
import type { LastRun } from '../../store/last-run.js';
import type { Claim } from './budget.js';
import { Documents } from './documents.js';

/** How one fetcher stands, in one term of its group. */
export interface FetcherReport extends Claim {
  /** The settings that it works by. */
  readonly run: string;
  readonly adoption: number;
  readonly fetched: number;
  readonly waiting: number;
  readonly totals: Yield;
  /** It has nothing in flight, and nothing that it may fetch. */
  readonly ending?: 'exhausted' | 'budget';
  /** It has nothing in flight, and knows that it is to hold. */
  readonly isHeld: boolean;
}

/** Orders are given again this often. Fetchers that hear none for a few times as long stop. */
export const ORDERS_MS = 2000;

/** The steering process's word to the fetchers. */
export interface Orders {
  readonly run: string;
  /** The pages granted so far to each fetcher, by the name of its report. */
  readonly grants: Readonly<Record<string, number>>;
  /** Little of the budget is left, so none is to be kept in reserve. */
  readonly isScarce: boolean;
  readonly hold: boolean;
}

/** What one process's stages have done in a run. Each is named for its consumer group. */
export interface Meters {
  readonly run: string | undefined;
  readonly stages: readonly StageMetrics[];
}

export interface Standing extends LastRun {
  readonly run: string;
  /** The relevant pages that were known when the run began, and now. */
  readonly relevantBefore: number;
  readonly relevant: number;
  /** The groups of fetchers that have yet to report. */
  readonly unserved: readonly string[];
}

export class Reports {
  readonly fetchers: Documents<FetcherReport>;
  readonly orders: Documents<Orders>;
  readonly meters: Documents<Meters>;
  readonly standing: Documents<Standing>;

  constructor(readonly shelf: TopicShelf) {
    this.fetchers = new Documents(shelf, 'fetchers');
    this.orders = new Documents(shelf, 'orders');
    this.meters = new Documents(shelf, 'meters');
    this.standing = new Documents(shelf, 'standing');
  }

  /** How a run came to its end, if it has. One that was stopped has not: a standby goes on with it. */
  endOf(run: string | undefined): Standing | undefined {
    const standing = this.standing.get();
    return standing?.run === run && standing?.ending && standing.ending !== 'stopped' ? standing : undefined;
  }
}
