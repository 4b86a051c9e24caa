/** A crawl's scores, which come from the server's log and so need nothing of the crawler. */
import type { Request } from './server.js';
import { RECALL, type Task } from './tasks.js';

export interface Traffic {
  readonly pages: number;
  readonly repeats: number;
  readonly notFound: number;
  /** From the first request for a page to the crawler's exit. */
  readonly pagesPerSecond: number;
}

export interface Harvest {
  readonly targets: number;
  readonly found: number;
  /** The share of fetches that were targets, up to the fetch that reached RECALL; or 0, if none did. */
  readonly harvestRate: number;
}

export function trafficOf(log: readonly Request[], exitedAt: number): Traffic {
  const served = log.filter(({ page }) => page);
  const pages = new Set(served.map(({ page }) => page)).size;
  return {
    pages,
    repeats: served.length - pages,
    notFound: log.length - served.length,
    pagesPerSecond: pages && (1000 * pages) / (exitedAt - log[0].at),
  };
}

/** The first fetch of a relevant example counts neither way. */
export function harvestOf(log: readonly Request[], { relevant, targets }: Task): Harvest {
  const [given, missing] = [new Set(relevant), new Set(targets)];
  const needed = Math.ceil(RECALL * targets.length);
  let [fetches, harvestRate] = [0, 0];
  for (const { page } of log) {
    if (page && given.delete(page)) continue;
    fetches++;
    if (page && missing.delete(page) && targets.length - missing.size === needed) harvestRate = needed / fetches;
  }
  return { targets: targets.length, found: targets.length - missing.size, harvestRate };
}
