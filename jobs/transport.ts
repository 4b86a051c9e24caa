import { isWithinAny, parseDomains } from '../frontier/reach/domains.js';
import type { Errand } from '../frontier/ticket.js';
import type { Fetched, Visit } from '../schemas/topics.js';
import { sizeOf } from '../store/capture.js';
import { Browser } from '../web/browser.js';
import { ByteBudget } from '../web/byte-budget.js';
import type { Asking, HttpClient } from '../web/http-client.js';
import { openClient } from './clients.js';
import type { FetchOptions } from './fetch-options.js';
import type { FetchSite } from './fetching.js';

/** What the transport needs of the frontier. */
export interface Gate {
  isSeedHost(host: string): boolean;
  send(errand: Errand): void;
}

/** No more is fetched while this much is being written to the capture. */
const MOST_APPENDING_BYTES = 16 * 2 ** 20;

/** The way from a ticket to the capture, for one run: the client, the browser and the log, metered and bounded by bytes. */
export class Transport {
  readonly #budget = new ByteBudget(() => this.hasRoom);
  #client!: HttpClient;
  #browser!: Browser;
  #appendingBytes = 0;

  private constructor(private readonly site: FetchSite) {}

  static async open(options: FetchOptions, site: FetchSite, gate: Gate): Promise<Transport> {
    const transport = new Transport(site);
    transport.#client = await openClient(options, (host) => gate.isSeedHost(host), transport.#budget);
    const postTo = parseDomains(options.postTo);
    const mayPostTo = (host: string): boolean => isWithinAny(host, postTo);
    transport.#browser = new Browser({ ...options, mayPostTo, scripts: new Map() }, (url, asking, signal) => {
      return new Promise((done) =>
        gate.send({ url, purpose: 'render', depth: 0, asking, isDropped: () => signal.aborted, done }),
      );
    });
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

  async append(batch: readonly Fetched[]): Promise<number> {
    const [start, bytes] = [performance.now(), batch.reduce((sum, fetched) => sum + sizeOf(fetched), 0)];
    this.#appendingBytes += bytes;
    const cursor = await this.site.log.append(batch);
    this.#appendingBytes -= bytes;
    this.site.metrics.of('capture').record(batch.length, bytes, performance.now() - start);
    return cursor;
  }

  async close(): Promise<void> {
    await Promise.all([this.#client.close(), this.#browser.close()]);
  }
}
