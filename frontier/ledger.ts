import type { Batch } from '../schemas/stage.js';
import { isOutcome, type Fetched, type Scored } from '../schemas/topics.js';
import { SEED_PRIORITY, seedWant, wantOf, type Wish } from '../schemas/want.js';
import type { Cursors, FrontierStore, Request, RequestState } from '../store/frontier-store.js';
import type { Notes } from '../store/notes.js';
import type { StoredRequest } from '../store/request-table.js';
import { hostOf, isCrawlable } from '../web/url.js';
import { followUp, type FollowUp } from './follow-up.js';
import { forgetLinks, forgetRequests, hostIn, type Forgotten } from './forget.js';
import { describe, Intake, type Abroad } from './intake.js';
import { Scope } from './scope.js';
import type { Scout } from './scout.js';
import { byRelevance } from './strategies/best-first.js';
import { Strategy, type Advice } from './strategies/strategy.js';
import type { Tally, Yield } from './tallies.js';
import { Triage, type Counts } from './triage.js';

export interface LedgerOptions {
  readonly strategy?: Strategy;
  readonly scope?: Scope;
  readonly abroad?: Abroad;
  /** Told of each other host that a seed redirects to. Its site joins the seeds', but the user has not vouched for it. */
  readonly onSeedMoved?: (host: string) => void;
  /** How many requests are held in memory. */
  readonly mostHeld?: number;
}

/** What is known of every URL: whether it waits, and how much it is wanted. It knows nothing of time. */
export class Ledger {
  /** How many requests are in each state. */
  readonly counts: Readonly<Counts>;
  /** What has come from all of this frontier's hosts. */
  readonly totals: Readonly<Yield>;
  readonly notes: Notes;
  readonly scouts: Scout[];
  /** Told that a host may now have a request to give at a priority. */
  onWaiting: (host: string, priority: number) => void = () => {};
  readonly #strategy: Strategy;
  readonly #scope: Scope;
  readonly #triage: Triage;
  readonly #intake: Intake;

  constructor(
    private readonly store: FrontierStore,
    private readonly options: LedgerOptions = {},
  ) {
    this.#strategy = options.strategy ?? new Strategy({ scorer: byRelevance, topic: '' });
    this.#scope = options.scope ?? new Scope();
    this.#triage = new Triage(
      store,
      this.#scope,
      this.#strategy,
      (host, priority) => this.onWaiting(host, priority),
      options.mostHeld,
    );
    this.#intake = new Intake(this.#triage, this.#scope, options.abroad);
    this.scouts = this.#intake.scouts;
    this.counts = this.#triage.counts;
    this.totals = this.#triage.tallies.totals;
    this.notes = store.notes;
    if (this.#scope.rules.sameSite) for (const host of this.#triage.tallies.seedHosts()) this.#scope.addSeedHost(host);
  }

  isOurs(host: string): boolean {
    return this.options.abroad?.owns(host) ?? true;
  }

  tallyOf(host: string): Readonly<Tally> {
    return this.#triage.tallies.of(host);
  }

  isSeedHost(host: string): boolean {
    return this.tallyOf(host).seed;
  }

  /** Whether a URL is a seed, as far as memory tells. */
  isSeed(url: string): boolean {
    return this.#triage.queues.inMemory(url)?.origin === 'seed';
  }

  find(url: string): Request | undefined {
    return this.#triage.queues.find(url);
  }

  /** Why a URL may not be asked for even outside the ledger, as by a revisit or the browser. */
  denial(url: string): string | undefined {
    const host = hostOf(url);
    if (this.tallyOf(host).forgotten || (this.counts.forgotten > 0 && this.find(url)?.state === 'forgotten'))
      return 'forgotten';
    return this.#scope.denial(url, host);
  }

  /** Counts bytes that were fetched outside the ledger. Those of another frontier's host count only while this one lasts. */
  spend(host: string, bytes: number): void {
    if (this.isOurs(host)) this.#triage.tallies.add(host, 'bytes', bytes);
    else this.#triage.tallies.totals.bytes += bytes;
  }

  addSeed(url: string): void {
    this.want(seedWant(url));
  }

  /** Takes a reason to fetch a URL, and tells whether that now waits here. Taking it twice changes nothing. */
  want(wish: Wish): boolean {
    return isCrawlable(wish.url) && this.#intake.takeWant(wantOf(wish));
  }

  /** Takes this frontier's scored pages, and their links as evidence. Gives the items as the scouts have left them. */
  learn(batch: Batch<Scored>): Batch<Scored> {
    return batch.map((item) => this.#intake.takePage(item));
  }

  /** Each host that may have a request to give, with at least the priority of its best. */
  waitingHosts(): Iterable<[host: string, priority: number]> {
    return this.#triage.queues.hosts();
  }

  /** A host's best request that is not given out. `take` it at once, or look again later. */
  peek(host: string): Request | undefined {
    const triage = this.#triage;
    const room = triage.roomOn(host);
    for (; ; triage.queues.trim()) {
      const request = triage.queues.peek(host);
      if (!request || room > 0) return room > triage.queues.outOf(host) ? request : undefined;
      triage.review(request);
    }
  }

  /** Gives a request out, until it is settled or, after a `retry`, released. */
  take(request: StoredRequest): void {
    this.#triage.take(request);
    this.#triage.queues.trim();
  }

  /** Lets a request that was given out wait again. */
  release(request: Request): void {
    this.#triage.queues.giveBack(request);
    // Where a host's pages are limited, its others may have been held back for this one.
    const next = this.#triage.roomOn(request.host) < Infinity ? this.peek(request.host) : request;
    if (next?.state === 'waiting') this.onWaiting(next.host, next.priority);
  }

  /** Records a visit's result. `final` allows no retry. */
  settle(request: StoredRequest, fetched: Fetched, final = false): FollowUp {
    const { queues, tallies } = this.#triage;
    if (request.state === 'forgotten') {
      queues.giveBack(request);
      return { kind: 'skipped' };
    }
    request.attempts++;
    const next = followUp(fetched, final ? Infinity : request.attempts);
    queues.save(request);
    if (!isOutcome(fetched)) tallies.add(request.host, 'bytes', fetched.body.length);
    if (next.kind === 'retry') return next;

    const isImage = next.kind === 'fetched' && request.purpose === 'image';
    this.#triage.move(request, isImage ? 'saved' : next.kind === 'redirect' ? 'skipped' : next.kind);
    if (request.state === 'fetched') tallies.add(request.host, 'fetched', 1);
    request.reason = isOutcome(fetched) ? describe(fetched) : undefined;
    this.release(request);
    this.#redirect(request, next);
    return next;
  }

  /** Records a visit that the capture holds and the ledger does not: one made just before a crash, or by another tool. */
  recover(fetched: Fetched): void {
    const { url, purpose, depth } = fetched.visit;
    if (!isCrawlable(url) || this.tallyOf(hostOf(url)).forgotten) return;
    this.#triage.queues.trim();
    const { request, isNew } = this.#triage.findOrAdd(url, hostOf(url));
    if (isNew) Object.assign(request, { origin: 'capture', purpose, depth });
    if (request.state === 'excluded') this.#triage.move(request, 'waiting');
    if (request.state === 'skipped') this.#redirect(request, followUp(fetched, Infinity));
    else if (request.state === 'waiting' && this.settle(request, fetched).kind === 'retry')
      this.#triage.review(request);
  }

  /** Makes a request that was skipped wait again. */
  reopen(url: string): void {
    const request = this.#triage.queues.find(url);
    if (request?.state === 'skipped') this.#retry(request);
  }

  retryFailed(): void {
    if (this.counts.failed === 0) return;
    const { queues } = this.#triage;
    queues.flush();
    for (const read of this.store.requests.failed()) {
      queues.trim();
      this.#retry(queues.hold(read));
    }
  }

  /** Takes advice, and scores the requests in memory again if the crawl can afford to. */
  follow(advice: Advice): void {
    if (this.#strategy.follow(advice)) this.#triage.rescore();
  }

  /** Judges again every request in some states, after the scope or the strategy has changed. */
  reconsider(...states: RequestState[]): void {
    if (states.some((state) => this.counts[state] > 0)) this.#triage.reconsider(states);
  }

  /** Removes what is known of a URL, or of all on a host, and keeps it from being fetched again. */
  forget(forgotten: Forgotten): void {
    if (this.isOurs(hostIn(forgotten))) forgetRequests(this.#triage, forgotten);
    forgetLinks(this.#triage, forgotten);
  }

  /** Writes to the store all that is only in memory. */
  flush(): void {
    this.#triage.flush();
  }

  commit(cursors: Cursors): void {
    this.flush();
    this.store.commit(cursors);
  }

  #retry(request: StoredRequest): void {
    request.attempts = 0;
    this.#triage.move(request, 'waiting');
    this.#triage.review(request);
  }

  #redirect({ url: from, purpose, depth, distance, hops, priority, origin }: Request, next: FollowUp): void {
    if (next.kind !== 'redirect') return;
    const worth = Math.min(priority, SEED_PRIORITY);
    const via = origin === 'image' ? origin : 'redirect';
    if (worth === SEED_PRIORITY && hostOf(next.url) !== hostOf(from)) this.options.onSeedMoved?.(hostOf(next.url));
    this.want({ url: next.url, purpose, origin: via, from, depth, distance, worth, hops: hops + 1 });
  }
}
