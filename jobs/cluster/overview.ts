import { limitReached } from '../../frontier/budget.js';
import type { Yield } from '../../frontier/tallies.js';
import type { Ending } from '../../store/last-run.js';
import { DEFAULT_MAX_PAGES } from '../settings/fetch-options.js';
import { censusOf, sum, type Census } from './budget.js';
import type { Run } from './catalog.js';
import type { ClusterCrawl } from './cluster-crawl.js';
import type { FetcherReport } from './reports.js';
import { stagesIn, type Survey } from './survey.js';

/** What the fetchers' latest reports say of a run as a whole. */
export class Overview {
  constructor(
    private readonly crawl: ClusterCrawl,
    private readonly run: Run,
  ) {}

  get census(): Census<FetcherReport> {
    const { layout, reports } = this.crawl;
    return censusOf(reports.fetchers.all(), layout.fetcherGroups, layout.division.partitions);
  }

  get totals(): Yield {
    const { settled } = this.census;
    const total = (name: keyof Yield): number => sum(settled, ({ totals }) => totals[name]);
    return { fetched: total('fetched'), scored: total('scored'), relevant: total('relevant'), bytes: total('bytes') };
  }

  get maxPages(): number {
    return this.run.options.maxPages ?? DEFAULT_MAX_PAGES;
  }

  /** The limit, other than that on pages, that has been reached. */
  get limit(): Ending | undefined {
    return limitReached(this.totals, this.#seconds, this.run.options);
  }

  /** Why no fetcher has anything to do, if none has. */
  get idleness(): Ending | undefined {
    const { settled, missing } = this.census;
    const { adoption } = this.crawl.catalog.live.get()!;
    const isCurrent = (report: FetcherReport): boolean => report.run === this.run.id && report.adoption === adoption;
    if (missing.length > 0 || !settled.every(isCurrent)) return undefined;
    if (settled.every(({ ending }) => ending === 'exhausted')) return 'exhausted';
    if (settled.every(({ ending }) => ending) && sum(settled, ({ fetched }) => fetched) >= this.maxPages)
      return 'budget';
    return settled.every(({ isHeld }) => isHeld) ? this.limit : undefined;
  }

  /** Writes how the run stands, and clears away the reports that no longer count. */
  async publish(posts: Survey, ending: Ending | null): Promise<void> {
    const { reports, catalog } = this.crawl;
    const stages = await stagesIn(this.crawl, posts, this.#seconds);
    const { settled, superseded, missing } = this.census;
    const before = reports.standing.get();
    const staleMeters = reports.meters.entries().filter(([, { run }]) => run !== catalog.run.get()?.id);
    await Promise.all([
      reports.standing.put({
        run: this.run.id,
        ending,
        seconds: this.#seconds,
        fetched: sum(settled, ({ fetched }) => fetched),
        waiting: sum(settled, ({ waiting }) => waiting),
        relevant: this.totals.relevant,
        relevantBefore: (before?.run === this.run.id ? before.relevantBefore : before?.relevant) ?? 0,
        unserved: missing,
        stages,
        paused: !ending && catalog.isPaused,
      }),
      ...superseded.map(({ name }) => reports.fetchers.remove(name)),
      ...staleMeters.map(([name]) => reports.meters.remove(name)),
    ]);
  }

  get #seconds(): number {
    return Math.max(1, Date.now() - this.run.startedAt) / 1000;
  }
}
