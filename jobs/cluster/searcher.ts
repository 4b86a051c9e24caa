import { readSubject } from '../../frontier/strategies/catalogue.js';
import type { Yield } from '../../frontier/tallies.js';
import type { Ending } from '../../store/last-run.js';
import type { FetchOptions } from '../settings/fetch-options.js';
import type { MetaSearch } from '../crawl/meta-search.js';
import type { Run } from './catalog.js';
import type { ClusterCrawl } from './cluster-crawl.js';
import { subjectOf } from './flows.js';
import { sendWants } from './seeds.js';
import { localOf, type LocalOptions } from './shared-options.js';

/** An engine's address may hold a key, so each steering process is given its own. */
export type SearchingOptions = LocalOptions & Pick<FetchOptions, 'engine' | 'warn'>;

/** The meta-search of a crawl on Kafka. */
export class Searcher {
  #isBusy = false;
  #failure: { readonly error: unknown } | undefined;

  private constructor(
    private readonly crawl: ClusterCrawl,
    private readonly search: MetaSearch,
  ) {}

  static async of(crawl: ClusterCrawl, run: Run, given: SearchingOptions): Promise<Searcher | undefined> {
    const { engine, warn } = given;
    if (!engine) return undefined;
    const { MetaSearch } = await import('../crawl/meta-search.js');
    const { terms } = await readSubject(subjectOf(crawl, crawl.catalog.following[0]));
    return new Searcher(
      crawl,
      new MetaSearch({ ...run.options, ...localOf(given), engine, warn }, crawl.shelf, () => terms),
    );
  }

  /** Starts a round of queries if one is due, and tells whether one is under way. `idleness` is why nothing is fetched. */
  review(totals: Yield, idleness: Ending | undefined, signal: AbortSignal): boolean {
    if (this.#failure) throw this.#failure.error;
    const isSpent = idleness !== undefined && idleness !== 'exhausted';
    if (this.#isBusy || isSpent || !this.search.isDue(totals, idleness === 'exhausted')) return this.#isBusy;
    void this.search
      .search((wants) => sendWants(this.crawl, wants), signal)
      .catch((error: unknown) => (this.#failure = { error }))
      .finally(() => (this.#isBusy = false));
    return (this.#isBusy = true);
  }
}
