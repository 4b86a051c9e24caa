import { setTimeout } from 'node:timers/promises';
import type { Change } from '../../store/search-index.js';
import { openIndex, reading } from '../folder/collection.js';
import type { FetchOptions } from '../settings/fetch-options.js';
import { now } from './fetching.js';

export interface PageChange {
  readonly change: Change;
  readonly url: string;
  readonly title: string;
  /** ISO 8601, in UTC. */
  readonly changedAt: string;
}

export interface ChangeOptions extends Pick<FetchOptions, 'watch' | 'refresh'> {
  readonly dir: string;
  /** With `watch` or `refresh`, called for each relevant page that is new, changed or gone. */
  readonly onChange?: (change: PageChange) => void;
}

export interface ChangeCounts {
  /** With `watch` or `refresh`, how many relevant pages were new, changed or gone in this run. */
  readonly changes?: Readonly<Record<Change, number>>;
}

/** A change is dated by its fetch and reaches the index later, so each look goes back this far before the last. */
const OVERLAP_MS = 10 * 60_000;
const LEAST_PAUSE_MS = 1000;
/** Looking may take this share of the time. */
const SHARE = 0.02;

/** Gives each change in a folder's live index once. */
class ChangeFeed {
  readonly #told = new Map<string, string>();

  constructor(
    private readonly dir: string,
    private since: number,
  ) {}

  async look(tell: (change: PageChange) => void): Promise<void> {
    const lookedAt = now();
    await reading(await openIndex(this.dir), async (index) => {
      for await (const page of index.pages({ since: this.since })) {
        const { id, url, title } = page;
        const [changedAt, told] = [page.changedAt ?? page.fetchedAt, this.#told.get(id)];
        if (told === changedAt) continue;
        this.#told.set(id, changedAt);
        tell({ change: told && page.change === 'new' ? 'changed' : page.change!, url, title, changedAt });
      }
    });
    this.since = Math.max(this.since, lookedAt - OVERLAP_MS);
    for (const [id, changedAt] of this.#told) if (Date.parse(changedAt) < this.since) this.#told.delete(id);
  }

  async follow(tell: (change: PageChange) => void, signal: AbortSignal): Promise<void> {
    for (let pause = LEAST_PAUSE_MS; await setTimeout(pause, true, { signal }).catch(() => false);) {
      const start = performance.now();
      // A new crawl has no index yet. A failed look loses nothing, and the last one is not excused.
      await this.look(tell).catch(() => {});
      pause = Math.max(LEAST_PAUSE_MS, (performance.now() - start) / SHARE);
    }
  }
}

/** Runs a crawl and, if it watches, reports what the index takes for new, changed or gone meanwhile. */
export async function reportingChanges<Result extends object>(
  { dir, watch, refresh, onChange }: ChangeOptions,
  crawl: () => Promise<Result>,
): Promise<Result & ChangeCounts> {
  if (!watch && !refresh) return crawl();

  const startedAt = Math.floor(now());
  const [feed, over] = [new ChangeFeed(dir, startedAt), new AbortController()];
  const following = onChange && watch ? feed.follow(onChange, over.signal) : undefined;
  const result = await crawl().finally(() => {
    over.abort();
    return following;
  });
  if (onChange) await feed.look(onChange);
  return { ...result, changes: await reading(await openIndex(dir), (index) => index.changes(startedAt)) };
}
