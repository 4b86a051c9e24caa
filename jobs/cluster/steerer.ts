/** The one process that grants the budget, holds fetching back, and knows when the run is over. Others stand by. */
import { firstValueFrom, merge, timer } from 'rxjs';
import { toOne } from '../../runtime/kafka/assignment.js';
import { serveGroup, type Term } from '../../runtime/kafka/group.js';
import { pause, together, unless } from '../../runtime/kafka/waiting.js';
import type { Ending } from '../../store/last-run.js';
import { SETTINGS } from '../settings/index.js';
import { shareOut, sum } from './budget.js';
import type { Run } from './catalog.js';
import type { ClusterCrawl } from './cluster-crawl.js';
import { Overview } from './overview.js';
import { ORDERS_MS, type FetcherReport } from './reports.js';
import { Searcher, type SearchingOptions } from './searcher.js';
import { survey, trimQueues } from './survey.js';

const REVIEW_MS = 100;
const SURVEY_MS = { busy: 250, idle: 50 };
const STANDING_MS = 1000;
const TRIM_MS = 60_000;

/** One term's steering of one run. */
class Steerer {
  readonly #overview: Overview;
  /** Until the first survey, nothing is known of the lag. */
  #isLagging = true;
  #ending: Ending | undefined;

  constructor(
    private readonly crawl: ClusterCrawl,
    private readonly term: Term,
    private readonly run: Run,
    private readonly searcher: Searcher | undefined,
  ) {
    this.#overview = new Overview(crawl, run);
  }

  /** Ends with the run, which it then says, or when it is replaced. */
  async steer(stop: AbortSignal): Promise<boolean> {
    await together(this.term.over, [(over) => this.#giveOrders(over), (over) => this.#watch(over)]);
    if (!this.#ending && !stop.aborted) return false;
    const { reports } = this.crawl;
    await reports.orders.put({ grants: {}, isScarce: false, ...reports.orders.get(), run: this.run.id, hold: true });
    const posts = await survey(this.crawl);
    await trimQueues(this.crawl, posts);
    await this.#overview.publish(posts, this.#ending ?? 'stopped');
    return this.#ending !== undefined;
  }

  async #giveOrders(over: AbortSignal): Promise<void> {
    const { reports, catalog } = this.crawl;
    for (let givenAt = -Infinity; ;) {
      const news = firstValueFrom(merge(reports.shelf.changes, catalog.changes, timer(REVIEW_MS)));
      const before = reports.orders.get();
      const hold = this.#isLagging || catalog.isPaused || this.#overview.limit !== undefined;
      const mayAsk = ({ run }: FetcherReport): boolean => run === this.run.id;
      const shares = shareOut(
        reports.fetchers.all(),
        this.#overview.census,
        before?.grants ?? {},
        this.#overview.maxPages,
        mayAsk,
      );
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
      this.#isLagging = lag > (run.options.maxLag ?? SETTINGS.maxLag.default);
      if (lag === 0) await unless([over], crawl.catchUp());
      const ending = lag === 0 ? this.#overview.idleness : undefined;
      const isSearching = this.searcher?.review(this.#overview.totals, ending, over);
      const ends = isSearching ? undefined : ending && JSON.stringify([ending, awaited.map((post) => post.ends)]);
      if (ends && ends === quietAt) return void (this.#ending = ending);
      quietAt = ends;

      if (performance.now() - toldAt > STANDING_MS && this.term.holdsLease()) {
        toldAt = performance.now();
        await unless([over], this.#overview.publish(posts, null));
      }
      if (performance.now() - trimmedAt > TRIM_MS) {
        trimmedAt = performance.now();
        await unless([over], trimQueues(crawl, posts));
      }
      if (!(await pause(SURVEY_MS[ending ? 'idle' : 'busy'], over))) return;
    }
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
