import { isSameSite, isWithinAny, parseDomains } from '../../frontier/reach/domains.js';
import type { Fetched, Visit } from '../../schemas/topics.js';
import { sizeOf } from '../../store/capture.js';
import { Browser } from '../../web/browser.js';
import { ByteBudget } from '../../web/byte-budget.js';
import type { Asking, HttpClient } from '../../web/http-client.js';
import type { Ask } from '../../web/page-requests.js';
import { openClient } from './clients.js';
import type { FetchOptions } from '../settings/fetch-options.js';
import type { FetchSite } from './fetching.js';

/** What the transport needs of the frontier. */
export interface Gate {
  isSeedHost(host: string): boolean;
  readonly ask: Ask;
}

/** No more is fetched while this much is being written to the capture. */
const MOST_APPENDING_BYTES = 16 * 2 ** 20;

/** The way from a ticket to the capture, for one run: the client, the browser and the log, metered and bounded by bytes. */
export class Transport {
  readonly #budget = new ByteBudget(() => this.hasRoom);
  readonly #appends = new Set<Promise<number>>();
  readonly #withheld = new WeakSet<Visit>();
  #client!: HttpClient;
  #browser!: Browser;
  #appendingBytes = 0;

  private constructor(private readonly site: FetchSite) {}

  static async open(options: FetchOptions, site: FetchSite, gate: Gate): Promise<Transport> {
    const transport = new Transport(site);
    transport.#client = await openClient(options, (host) => gate.isSeedHost(host), transport.#budget);
    const postTo = parseDomains(options.postTo);
    const mayPostTo = (host: string): boolean => isWithinAny(host, postTo);
    transport.#browser = new Browser({ ...options, mayPostTo, isSameSite, scripts: new Map() }, gate.ask);
    return transport;
  }

  get hasRoom(): boolean {
    return this.#appendingBytes < MOST_APPENDING_BYTES && this.site.hasRoom();
  }

  /** Lets large downloads go on, if there is now room. */
  review(): void {
    this.#budget.review();
  }

  async get(visit: Visit, asking?: Asking): Promise<Fetched> {
    const start = performance.now();
    const fetched =
      visit.purpose === 'render' && !asking?.uncaptured
        ? this.#client.conceal(await this.#browser.render(visit))
        : await this.#client.get(visit, asking);
    this.site.metrics.of('fetch').record(1, sizeOf(fetched), performance.now() - start);
    return fetched;
  }

  /** Gives the capture's position after the visits, or 0 if all were withheld. */
  async append(visits: readonly Fetched[]): Promise<number> {
    const batch = visits.filter(({ visit }) => !this.#withheld.has(visit));
    if (batch.length === 0) return 0;
    const [start, bytes] = [performance.now(), batch.reduce((sum, fetched) => sum + sizeOf(fetched), 0)];
    const appending = this.site.log.append(batch);
    this.#appends.add(appending);
    this.#appendingBytes += bytes;
    const cursor = await appending;
    this.#appends.delete(appending);
    this.#appendingBytes -= bytes;
    this.site.metrics.of('capture').record(batch.length, bytes, performance.now() - start);
    return cursor;
  }

  /** Keeps some visits out of the capture, and waits for the appends that had begun. */
  async withhold(visits: readonly Visit[]): Promise<void> {
    for (const visit of visits) this.#withheld.add(visit);
    await Promise.all(this.#appends);
  }

  async close(): Promise<void> {
    await Promise.all([this.#client.close(), this.#browser.close()]);
  }
}
