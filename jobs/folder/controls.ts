/** What can be done to a crawl from outside, running or not, wherever it lives. */
import type { Forgotten } from '../../frontier/forget.js';
import type { Fetched } from '../../schemas/topics.js';
import type { LastRun } from '../../store/last-run.js';
import type { Shelf } from '../../store/shelf.js';

export { covers, type Forgotten } from '../../frontier/forget.js';

/** Where a visit is in the capture, as its row in an index says. */
export interface Whereabouts {
  readonly id: string;
  readonly url: string;
  readonly position: number;
}

export interface Controls {
  readonly shelf: Shelf;
  /** How the latest run is going or went, and whether it is still going. */
  pulse(): Promise<{ readonly running: boolean; readonly run: LastRun | undefined }>;
  /** Every visit in the capture, robots.txt included. `warn` is told of damage, which is passed over. */
  captured(warn?: (message: string) => void): AsyncIterable<Fetched>;
  visitAt(whereabouts: Whereabouts): Promise<Fetched | undefined>;
  /** Holds a running crawl's fetching, or lets it go on. */
  pause(paused: boolean): Promise<void>;
  /** A crawl that is not running takes them when it next starts. */
  addSeeds(urls: readonly string[]): Promise<void>;
  /** Appends visits to the capture again, so that each generation judges them anew, by the labels on the shelf. */
  rejudge(visits: readonly Whereabouts[]): Promise<void>;
  /** Lets a generation catch up with the capture, and resolves once it is live. */
  adopt(generation: number): Promise<void>;
  /** Deletes a generation that is not live, with its index. If it was the previous one, `earlier` now is. */
  discard(generation: number, earlier?: number | null): Promise<void>;
  /** Removes pages from the capture, the frontier and every index, and keeps them from being fetched again. */
  forget(forgotten: Forgotten): Promise<void>;
  close(): Promise<void>;
}
