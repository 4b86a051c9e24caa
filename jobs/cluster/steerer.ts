/** The one process that grants the budget, holds fetching back, and knows when the run is over. Others stand by. */
import { firstValueFrom, merge, timer } from 'rxjs';
import { limitReached } from '../../frontier/budget.js';
import type { Yield } from '../../frontier/tallies.js';
import { toOne } from '../../runtime/kafka/assignment.js';
import { serveGroup, type Term } from '../../runtime/kafka/group.js';
import { pause, together, unless } from '../../runtime/kafka/waiting.js';
import type { Ending } from '../../store/last-run.js';
import { DEFAULT_MAX_PAGES } from '../fetch-options.js';
import { censusOf, shareOut, sum, type Census } from './budget.js';
import type { Run } from './catalog.js';
import type { ClusterCrawl } from './cluster-crawl.js';
import { DEFAULT_MAX_LAG } from './options.js';
import { ORDERS_MS, type FetcherReport } from './reports.js';
import { Searcher, type SearchingOptions } from './searcher.js';
import { stagesIn, survey, trimQueues, type Survey } from './survey.js';

const REVIEW_MS = 100;
const SURVEY_MS = { busy: 250, idle: 50 };
const STANDING_MS = 1000;
const TRIM_MS = 60_000;
const HOSTS_NOTED = 50;

/** One term's steering of one run. */
class Steerer {
  /** Until the first survey, nothing is known of the lag. */
  #isLagging = true;
  #ending: Ending | undefined;

  constructor(
    private readonly crawl: ClusterCrawl,
    private readonly term: Term,
    private readonly run: Run,
    private readonly searcher: Searcher | undefined,
  ) {}

  /** Ends with the run, which it then says, or when it is replaced. */
  async steer(stop: AbortSignal): Promise<boolean> {
    await together(this.term.over, [(over) => this.#giveOrders(over), (over) => this.#watch(over)]);
    if (!this.#ending && !stop.aborted) return false;
    const { reports } = this.crawl;
    await reports.orders.put({ grants: {}, isScarce: false, ...reports.orders.get(), run: this.run.id, hold: true });
    const posts = await survey(this.crawl);
    await trimQueues(this.crawl, posts);
    await this.#tell(posts, this.#ending ?? 'stopped');
    return this.#ending !== undefined;
  }

  get #census(): Census<FetcherReport> {
    const { layout, reports } = this.crawl;
    return censusOf(reports.fetchers.all(), layout.fetcherGroups, layout.division.partitions);
  }

  get #totals(): Yield {
    const { settled } = this.#census;
    const total = (name: keyof Yield): number => sum(settled, ({ totals }) => totals[name]);
    return { fetched: total('fetched'), scored: total('scored'), relevant: total('relevant'), bytes: total('bytes') };
  }

  get #seconds(): number {
    return Math.max(1, Date.now() - this.run.startedAt) / 1000;
  }

  get #limit(): Ending | undefined {
    return limitReached(this.#totals, this.#seconds, this.run.options);
  }

  get #maxPages(): number {
    return this.run.options.maxPages ?? DEFAULT_MAX_PAGES;
  }

  async #giveOrders(over: AbortSignal): Promise<void> {
    const { reports, catalog } = this.crawl;
    for (let givenAt = -Infinity; ;) {
      const news = firstValueFrom(merge(reports.shelf.changes, catalog.changes, timer(REVIEW_MS)));
      const before = reports.orders.get();
      const hold = this.#isLagging || catalog.isPaused || this.#limit !== undefined;
      const mayAsk = ({ run }: FetcherReport): boolean => run === this.run.id;
      const shares = shareOut(reports.fetchers.all(), this.#census, before?.grants ?? {}, this.#maxPages, mayAsk);
      const orders = { run: this.run.id, ...shares, hold };
      const isDue = JSON.stringify(orders) !== JSON.stringify(before) || performance.now() - givenAt > ORDERS_MS;
      if (isDue && this.term.holdsLease()) {
        givenAt = performance.now();
        await unless([over], reports.orders.put(orders));
      }
      await unless([over], news);
    }
  }

  /**
   * A fetcher reports before it commits, so reports that are read after a lag of 0 take account of every message. The run
   * is over when they are all idle twice in a row, and no topic has grown in between.
   */
  async #watch(over: AbortSignal): Promise<void> {
    const { crawl, run } = this;
    let quietAt: string | undefined;
    let [toldAt, trimmedAt] = [-Infinity, performance.now()];
    while (crawl.catalog.run.get()?.id === run.id) {
      const posts = await unless([over], survey(crawl));
      const awaited = posts.filter(({ isAwaited }) => isAwaited);
      const lag = sum(awaited, (post) => post.lag);
      this.#isLagging = lag > (run.options.maxLag ?? DEFAULT_MAX_LAG);
      if (lag === 0) await unless([over], crawl.catchUp());
      const ending = lag === 0 ? this.#idleness() : undefined;
      const isSearching = this.searcher?.review(this.#totals, ending, over);
      const ends = isSearching ? undefined : ending && JSON.stringify([ending, awaited.map((post) => post.ends)]);
      if (ends && ends === quietAt) return void (this.#ending = ending);
      quietAt = ends;

      if (performance.now() - toldAt > STANDING_MS && this.term.holdsLease()) {
        toldAt = performance.now();
        await unless([over], this.#tell(posts, null));
      }
      if (performance.now() - trimmedAt > TRIM_MS) {
        trimmedAt = performance.now();
        await unless([over], trimQueues(crawl, posts));
      }
      if (!(await pause(SURVEY_MS[ending ? 'idle' : 'busy'], over))) return;
    }
  }

  /** Why no fetcher has anything to do, if none has. */
  #idleness(): Ending | undefined {
    const { settled, missing } = this.#census;
    const { adoption } = this.crawl.catalog.live.get()!;
    if (missing.length > 0 || settled.some((report) => report.run !== this.run.id || report.adoption !== adoption))
      return undefined;
    if (settled.every(({ ending }) => ending === 'exhausted')) return 'exhausted';
    if (settled.every(({ ending }) => ending) && sum(settled, ({ fetched }) => fetched) >= this.#maxPages)
      return 'budget';
    return settled.every(({ isHeld }) => isHeld) ? this.#limit : undefined;
  }

  async #tell(posts: Survey, ending: Ending | null): Promise<void> {
    const { reports, catalog } = this.crawl;
    const stages = await stagesIn(this.crawl, posts, this.#seconds);
    const { settled, superseded, missing } = this.#census;
    const [fetched, { relevant }, before] = [
      sum(settled, (report) => report.fetched),
      this.#totals,
      reports.standing.get(),
    ];
    await Promise.all([
      reports.standing.put({
        run: this.run.id,
        ending,
        seconds: this.#seconds,
        fetched,
        waiting: sum(settled, ({ waiting }) => waiting),
        relevant,
        relevantBefore: (before?.run === this.run.id ? before.relevantBefore : before?.relevant) ?? 0,
        unserved: missing,
        stages,
        paused: !ending && catalog.isPaused,
        hosts: ending ? undefined : settled.flatMap(({ hosts }) => hosts).slice(0, HOSTS_NOTED),
      }),
      ...superseded.map(({ name }) => reports.fetchers.remove(name)),
      ...reports.meters
        .entries()
        .flatMap(([name, { run }]) => (run === catalog.run.get()?.id ? [] : reports.meters.remove(name))),
    ]);
  }
}

/** Steers each run of a crawl, or stands by, until `stop` aborts. Tells whether it saw a run to its end. */
export async function serveSteering(
  crawl: ClusterCrawl,
  options: SearchingOptions,
  stop: AbortSignal,
): Promise<boolean> {
  const { brokers, layout, catalog, reports } = crawl;
  let hasEndedOne = false;
  async function work(term: Term): Promise<void> {
    await unless([term.over], crawl.catchUp());
    do {
      const run = catalog.run.get();
      if (!run || reports.endOf(run.id)) continue;
      const steerer = new Steerer(crawl, term, run, await Searcher.of(crawl, run, options));
      if (await steerer.steer(stop)) hasEndedOne = true;
    } while (await pause(REVIEW_MS, term.over));
  }
  await serveGroup(
    brokers,
    { id: layout.steeringGroup, topics: [layout.reports], partitions: [0], assign: toOne },
    work,
    stop,
  );
  return hasEndedOne;
}
