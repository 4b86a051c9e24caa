/** Asks the user's search engines for pages that no link may lead to. */
import { setTimeout } from 'node:timers/promises';
import { Bulletin, type Searched } from '../../frontier/bulletin.js';
import { followUp } from '../../frontier/follow-up.js';
import { parseEngine } from '../../frontier/meta-search/engine-address.js';
import { Engine } from '../../frontier/meta-search/engines.js';
import { HarvestWatch } from '../../frontier/meta-search/harvest-watch.js';
import { fuse, queriesFrom, type Found, type ResultList } from '../../frontier/meta-search/queries.js';
import { isSameSite } from '../../frontier/reach/domains.js';
import type { Yield } from '../../frontier/tallies.js';
import { decodeText } from '../../page/decode.js';
import { DowserError, messageOf } from '../../schemas/errors.js';
import { isOutcome } from '../../schemas/topics.js';
import { wantOf, type Want } from '../../schemas/want.js';
import type { Shelf } from '../../store/shelf.js';
import type { HttpClient } from '../../web/http-client.js';
import { charsetOf, payloadOf, statusOf } from '../../web/message.js';
import { hostOf, requestId } from '../../web/url.js';
import { openClient } from './clients.js';
import type { FetchOptions } from '../settings/fetch-options.js';

export const QUERIES_A_ROUND = 4;
const MOST_REDIRECTS = 3;
/** After this many rounds in a row with nothing new, a run asks no more. */
const MOST_BARREN = 2;

/** Redirects are followed only within the engine's site, so that nobody else is sent the query. */
async function getText(client: HttpClient, url: string, hops = 0): Promise<string> {
  const fetched = await client.get({
    id: requestId(url),
    url,
    purpose: 'search',
    fetchedAt: Date.now(),
    depth: 0,
    position: 0,
  });
  if (isOutcome(fetched)) throw new DowserError(`${fetched.reason}, ${fetched.detail}`);
  const [status, next] = [statusOf(fetched.head), followUp(fetched, Infinity)];
  if (status < 300) return decodeText(payloadOf(fetched), charsetOf(fetched.head));
  if (next.kind !== 'redirect')
    throw new DowserError(`HTTP ${status}${status === 403 ? '; SearXNG must have json among its search.formats' : ''}`);
  if (hops < MOST_REDIRECTS && isSameSite(hostOf(url), hostOf(next.url))) return getText(client, next.url, hops + 1);
  throw new DowserError(`it redirects to ${hostOf(next.url)}. Give that address with --engine, if you trust it`);
}

/** Sends each query to each engine, and fuses the answers. An engine that fails is reported, and asked nothing more. */
export async function askEngines(
  queries: readonly string[],
  options: FetchOptions,
  signal?: AbortSignal,
): Promise<Found[]> {
  const addresses = [options.engine ?? []].flat().map(parseEngine);
  const client = await openClient(options, (host) => addresses.some((address) => address.host === host));
  const close = (): void => void client.close();
  const ask = async (engine: Engine): Promise<ResultList[]> => {
    const lists: ResultList[] = [];
    try {
      for (const query of queries) {
        if (lists.length > 0) await setTimeout((options.delay ?? 1) * 1000, undefined, { signal });
        lists.push({ engine: engine.name, query, urls: await engine.search(query) });
      }
    } catch (error) {
      if (!signal?.aborted) options.warn?.(`The engine ${engine.name} gave no results: ${messageOf(error)}.`);
    }
    return lists;
  };
  signal?.addEventListener('abort', close);
  try {
    const engines = addresses.map((address) => new Engine(address, (url) => getText(client, url)));
    return fuse((await Promise.all(engines.map(ask))).flat());
  } finally {
    signal?.removeEventListener('abort', close);
    if (!signal?.aborted) await client.close();
  }
}

/** A crawl's searches: at its start, when its harvest falls, and when it runs out of links. One process has this. */
export class MetaSearch {
  readonly #bulletin: Bulletin;
  readonly #watch = new HarvestWatch();
  #searched: Searched;
  #rounds = 0;
  #barren = 0;

  /** `terms` gives the topic's words, the best first. */
  constructor(
    private readonly options: FetchOptions,
    shelf: Shelf,
    private readonly terms: () => readonly string[],
  ) {
    this.#bulletin = new Bulletin(shelf);
    this.#searched = this.#bulletin.read('searched') ?? { queries: [], urls: [] };
  }

  /** `totals` are the whole crawl's. `isIdle`: nothing waits. */
  isDue(totals: Yield, isIdle: boolean): boolean {
    const isWanted = this.#watch.hasFallen(totals) || isIdle || this.#rounds + this.#searched.queries.length === 0;
    return isWanted && this.#barren < MOST_BARREN && this.#unasked().length > 0;
  }

  /** Asks the next few queries. `take` gets the results, which go before all links and give their hosts no privilege. */
  async search(take: (wants: Want[]) => void | Promise<void>, signal?: AbortSignal): Promise<void> {
    const queries = this.#unasked().slice(0, QUERIES_A_ROUND);
    this.#rounds++;
    const found = await askEngines(queries, this.options, signal);
    if (signal?.aborted) return;
    const urls = [...new Set([...this.#searched.urls, ...found.map(({ url }) => url)])];
    this.#barren = urls.length > this.#searched.urls.length ? 0 : this.#barren + 1;
    await take(
      found.map(({ url, score, engines, query }) =>
        wantOf({ url, origin: 'engine', from: `${engines.join(', ')} for "${query}"`, worth: 1 + score }),
      ),
    );
    this.#searched = { queries: [...this.#searched.queries, ...queries], urls };
    // Queries that brought nothing may have met a failing engine, and are left for the next run.
    if (found.length > 0) await this.#bulletin.post('searched', this.#searched);
  }

  #unasked(): string[] {
    return queriesFrom(this.terms()).filter((query) => !this.#searched.queries.includes(query));
  }
}
