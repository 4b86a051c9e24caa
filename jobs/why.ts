/** How a crawl came to a URL, and what it made of it. */
import { existsSync } from 'node:fs';
import { Bulletin } from '../frontier/bulletin.js';
import { Scope } from '../frontier/scope.js';
import { openPlan } from '../frontier/strategies/catalogue.js';
import { Strategy } from '../frontier/strategies/strategy.js';
import type { Tally } from '../frontier/tallies.js';
import type { Origin } from '../schemas/want.js';
import { frontierPath, readManifest } from '../store/folder.js';
import { FrontierStore, type Request, type RequestState } from '../store/frontier-store.js';
import type { InLink } from '../store/request-table.js';
import type { Shelf } from '../store/shelf.js';
import { hostOf, isCrawlable, requestId } from '../web/url.js';
import { openIndex, reading } from './folder/collection.js';
import { withControls } from './folder/open-controls.js';
import { scratchFolder } from './scratch.js';
import { parseAddress } from './input/addresses.js';
import { withSubject } from './settings/subject.js';

export interface Step {
  readonly url: string;
  readonly origin: Origin;
  /** Of a link, its text. Of an engine's result, the engine and the query. */
  readonly by?: string;
  readonly relevance?: number;
}

export interface Why {
  readonly url: string;
  readonly state: Exclude<RequestState, 'saved'> | 'unknown';
  /** Why it was not fetched, or gave no page. */
  readonly reason?: string;
  /** Its page's by the live model, and whether that made it relevant. */
  readonly relevance?: number;
  readonly relevant?: boolean;
  readonly priority?: number;
  /** What each part of the strategy made of it: when it was chosen or, if that is not known, now. */
  readonly scores?: Readonly<Record<string, number>>;
  /** From a seed to the URL itself. */
  readonly path: readonly Step[];
  /** Its links from the most relevant pages. */
  readonly links: readonly InLink[];
}

type Find = (url: string) => Request | undefined;

function pathTo(last: Request, find: Find): Step[] {
  const steps = new Map<string, Step>();
  for (let request: Request | undefined = last; request?.url && !steps.has(request.url); request = find(request.from)) {
    const { url, origin, from, links, relevance }: Request = request;
    const by = origin === 'engine' ? from : links.find((link) => link.from === from)?.anchor;
    steps.set(url, { url, origin, by, relevance });
  }
  return [...steps.values()].reverse();
}

async function presentScores(request: Request, dir: string, shelf: Shelf): Promise<Why['scores']> {
  const bulletin = new Bulletin(shelf);
  const options = bulletin.read('bearings')?.strategy;
  const strategy = new Strategy(await withSubject({}, dir, (subject) => openPlan({ ...options, ...subject })));
  const advice = bulletin.read('analysis')?.advice;
  if (advice) strategy.follow(advice);
  return strategy.explain(request);
}

/** The frontier hears of another model's verdicts only when the crawl goes on, and the index at once. */
async function verdictOn({ id }: Request, dir: string): Promise<Pick<Why, 'relevance' | 'relevant'> | undefined> {
  const [row] = await reading(await openIndex(dir), (index) => index.rows([id]));
  if (!row || row.relevance === null) return undefined;
  return { relevance: Number(row.relevance.toPrecision(3)), relevant: row.outcome === 'relevant' };
}

async function whyIn(store: FrontierStore, url: string, dir: string, shelf: Shelf): Promise<Why> {
  const find: Find = (address) =>
    isCrawlable(address) ? store.requests.find(hostOf(address), requestId(address)) : undefined;
  const [request, host] = [find(url), hostOf(url)];
  if (request?.state === 'forgotten' || store.notes.get<Tally>(host, 'tally')?.forgotten)
    return { url, state: 'forgotten', path: [], links: [] };
  if (!request) {
    const scope = new Scope({ ...new Bulletin(shelf).read('bearings')?.rules, sameSite: false, allowDomain: [] });
    return {
      url,
      state: 'unknown',
      reason: scope.refusal({ url, host, depth: 0, origin: 'link' }),
      path: [],
      links: [],
    };
  }
  const { reason, links } = request;
  const state = request.state === 'saved' ? 'fetched' : request.state;
  const { relevance, relevant } = (request.relevance !== undefined && (await verdictOn(request, dir))) || request;
  const isKept = links.length === 0 || state === 'excluded' || (state !== 'waiting' && request.scores);
  const scores = isKept ? request.scores : await presentScores(request, dir, shelf);
  const priority = state === 'excluded' ? undefined : request.priority;
  return { url, state, reason, relevance, relevant, priority, scores, path: pathTo(request, find), links };
}

/** It works while the crawl runs, about a second behind. On a cluster it first reads all the frontiers' changes. */
export async function why({ dir, url: typed }: { readonly dir: string; readonly url: string }): Promise<Why> {
  const url = parseAddress(typed, 'The URL');
  const { cluster } = readManifest(dir);
  const [scratch, remove] = scratchFolder();
  const store = new FrontierStore(frontierPath(cluster || !existsSync(frontierPath(dir)) ? scratch : dir));
  try {
    if (cluster)
      for await (const changes of (await import('./cluster/controls.js')).frontierChanges(dir)) store.restore(changes);
    return await withControls(dir, ({ shelf }) => whyIn(store, url, dir, shelf));
  } finally {
    store.close();
    remove();
  }
}
