import type { Link } from '../schemas/page.js';
import type { Fetched, Scored } from '../schemas/topics.js';
import type { FrontierStore, Request, RequestState } from '../store/frontier-store.js';
import { hostOf, isCrawlable, requestId } from '../web/url.js';
import { followUp, type FollowUp } from './follow-up.js';
import { priorityOf, SEED_PRIORITY, withEvidence, type Evidence } from './priority.js';

/** How many URLs are remembered as needing no more evidence. Most links on a page lead to one of them. */
const SETTLED_URLS = 100_000;

/** What is known of every URL: whether it waits, and how much it is wanted. It knows nothing of time. */
export class Ledger {
  /** How many requests are in each state. */
  readonly counts: Record<RequestState, number>;
  /** Told of each request that starts to wait, or whose priority changes. */
  onWaiting: (host: string, priority: number) => void = () => {};
  readonly #settled = new Set<string>();

  constructor(private readonly store: FrontierStore) {
    this.counts = store.counts();
  }

  addSeed(url: string): void {
    this.store.addSeedHost(hostOf(url));
    this.#want({ url, depth: 0, priority: SEED_PRIORITY, hops: 0 });
    this.#remember(url);
  }

  /** Takes a scored page's links as evidence for their targets. Taking a page twice changes nothing. */
  addLinks({ visit, judgement, links }: Scored): void {
    const relevance = judgement.verdict === 'other-language' ? 0 : judgement.relevance;
    for (const link of links) {
      if (!this.#settled.has(link.url) && isCrawlable(link.url))
        this.#addLink(link, visit.id, relevance, visit.depth + 1);
    }
  }

  /** Records a visit's result. `final` allows no retry. */
  settle(request: Request, fetched: Fetched, final = false): FollowUp {
    const attempts = request.attempts + 1;
    const next = followUp(fetched, final ? Infinity : attempts);
    const state = next.kind === 'retry' ? 'waiting' : next.kind === 'redirect' ? 'skipped' : next.kind;
    this.store.settle(request.turn, state, attempts);
    this.counts.waiting--;
    this.counts[state]++;
    if (state !== 'waiting') this.#remember(request.url);
    if (next.kind === 'redirect') this.#want({ ...request, url: next.url, hops: request.hops + 1 });
    return next;
  }

  /** Records a visit that the capture holds and the ledger does not: one made just before a crash, or by another tool. */
  recover(fetched: Fetched): void {
    const { id, url, depth } = fetched.visit;
    if (!this.store.find(id)) this.#want({ url, depth, priority: 0, hops: 0 });
    const request = this.store.find(id)!;
    if (request.state === 'waiting') this.settle(request, fetched);
  }

  retryFailed(): void {
    this.store.retryFailed();
    this.counts.waiting += this.counts.failed;
    this.counts.failed = 0;
  }

  #addLink({ url, anchor, context }: Link, source: string, relevance: number, depth: number): void {
    const id = requestId(url);
    const known = this.store.find(id);
    if (known && (known.state !== 'waiting' || known.priority >= SEED_PRIORITY)) return this.#remember(url);
    const evidence = withEvidence(JSON.parse(known?.evidence ?? '[]') as Evidence[], {
      source,
      relevance,
      anchor,
      context,
    });
    if (!evidence) return;
    const [host, priority] = [hostOf(url), priorityOf(url, evidence)];
    if (known) this.store.rescore(known.turn, Math.min(depth, known.depth), priority, JSON.stringify(evidence));
    else this.#add(host, { id, url, depth, priority, hops: 0 }, JSON.stringify(evidence));
    this.onWaiting(host, priority);
  }

  /** Makes a URL wait with at least some priority, unless it was visited. */
  #want(wanted: Pick<Request, 'url' | 'depth' | 'priority' | 'hops'>): void {
    const [id, host] = [requestId(wanted.url), hostOf(wanted.url)];
    const known = this.store.find(id);
    if (known && (known.state !== 'waiting' || known.priority >= wanted.priority)) return;
    if (known) this.store.rescore(known.turn, Math.min(wanted.depth, known.depth), wanted.priority, known.evidence);
    else this.#add(host, { ...wanted, id }, '[]');
    this.onWaiting(host, wanted.priority);
  }

  #add(...entry: Parameters<FrontierStore['add']>): void {
    this.store.add(...entry);
    this.counts.waiting++;
  }

  #remember(url: string): void {
    if (this.#settled.size >= SETTLED_URLS) this.#settled.clear();
    this.#settled.add(url);
  }
}
