import type { Ledger } from '../../frontier/ledger.js';
import { pagesOf, type Batch } from '../../schemas/stage.js';
import type { Scored } from '../../schemas/topics.js';
import type { Want } from '../../schemas/want.js';
import type { Shelf } from '../../store/shelf.js';
import type { FetchOptions } from '../settings/fetch-options.js';
import { MetaSearch } from './meta-search.js';

const KEYWORDS_KEPT = 2000;

/** Runs the meta-search beside a frontier that is the only one, and gives it the results. */
export class Prospector {
  readonly #search: MetaSearch;
  readonly #stop = new AbortController();
  /** How many relevant pages have each keyword. They stand in where the model has few terms or none. */
  readonly #keywords = new Map<string, number>();
  #terms: readonly string[] = [];
  #round: Promise<void> | undefined;
  #failure: Error | undefined;

  constructor(
    private readonly ledger: Ledger,
    options: FetchOptions,
    shelf: Shelf,
    private readonly onDone: () => void,
  ) {
    this.#search = new MetaSearch(options, shelf, () => {
      const common = [...this.#keywords].filter(([, pages]) => pages > 1).sort((a, b) => b[1] - a[1]);
      return [...new Set([...this.#terms, ...common.map(([keyword]) => keyword)])];
    });
  }

  get isBusy(): boolean {
    return this.#round !== undefined;
  }

  lookFor(terms: readonly string[]): void {
    this.#terms = terms;
    this.#review();
  }

  see(batch: Batch<Scored>): void {
    for (const keyword of pagesOf(batch).flatMap(({ keywords }) => keywords)) {
      const pages = this.#keywords.get(keyword) ?? 0;
      if (pages > 0 || this.#keywords.size < KEYWORDS_KEPT) this.#keywords.set(keyword, pages + 1);
    }
    this.#review();
  }

  async close(): Promise<void> {
    this.#stop.abort();
    await this.#round;
    if (this.#failure) throw this.#failure;
  }

  #review(): void {
    const { ledger } = this;
    if (this.#round || this.#stop.signal.aborted || !this.#search.isDue(ledger.totals, ledger.counts.waiting === 0))
      return;
    const take = (wants: Want[]): void => wants.forEach((want) => ledger.want(want));
    this.#round = this.#search
      .search(take, this.#stop.signal)
      .catch((error: Error) => this.#stop.abort((this.#failure = error)))
      .finally(() => {
        this.#round = undefined;
        this.#review();
        this.onDone();
      });
  }
}
