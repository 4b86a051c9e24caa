import type { FrontierStore, RequestState } from '../store/frontier-store.js';
import { NO_HOST } from '../store/notes.js';
import type { StoredRequest } from '../store/request-table.js';
import { isOpen } from './evidence.js';
import { priorityOf } from './priority.js';
import { Queues } from './queues.js';
import type { Scope } from './scope.js';
import type { Strategy } from './strategies/strategy.js';
import { Tallies } from './tallies.js';

export type Counts = Record<RequestState, number>;

/**
 * Scoring requests again is paid for in requests. A small crawl, where each choice matters most, can afford it whenever
 * there is advice. A large one spends a fixed amount a page.
 */
const RESCORING = { most: 20_000, aPage: 3, passing: 0.02 };
/**
 * A request with 1/n of the priority of those given out is scored again every nth time, but at least this often. Where
 * few wait, it is so often that this many are scored each time.
 */
const NEGLECT = { longest: 32, leastScored: 100 };

/**
 * How many requests, between two commits, are scored afresh as they come from the disk; explained as they are given out;
 * and read from the disk for a link that tells little. Only a very fast crawl uses these up.
 */
const LOOKS_A_COMMIT = { scoring: 2000, explaining: 2000, reading: 1000 };
type Look = keyof typeof LOOKS_A_COMMIT;

/** Decides whether each request waits and at what priority, and keeps the queues and the counts in step with that. */
export class Triage {
  readonly counts: Counts;
  readonly queues: Queues;
  readonly tallies: Tallies;
  #credit = RESCORING.most;
  #sweeps = 0;
  /** The requests after this one were scored before the strategy had learned of their linking pages. */
  #sweptTurn = 0;
  /** Whether the strategy has ever been asked. Among seeds alone there is nothing to score again. */
  #hasScored = false;
  #looksLeft: Record<Look, number> | undefined;
  /** The priority of the latest link to be given out. */
  #bar = 0;

  constructor(
    readonly store: FrontierStore,
    private readonly scope: Scope,
    private readonly strategy: Strategy,
    private readonly onWaiting: (host: string, priority: number) => void,
    mostHeld?: number,
  ) {
    const none = { waiting: 0, fetched: 0, skipped: 0, failed: 0, excluded: 0, forgotten: 0 };
    this.counts = store.notes.get<Counts>(NO_HOST, 'counts') ?? { ...none, ...store.requests.count() };
    this.tallies = new Tallies(store.notes);
    this.queues = new Queues(store.requests, (request) => this.#judge(request, !this.hasTimeFor('scoring')), mostHeld);
  }

  findOrAdd(url: string, host: string): ReturnType<Queues['findOrAdd']> {
    const found = this.queues.findOrAdd(url, host);
    if (found.isNew) this.counts.excluded++;
    return found;
  }

  move(request: StoredRequest, state: RequestState): void {
    if (request.state === state) return;
    this.counts[request.state]--;
    this.counts[state]++;
    request.state = state;
    this.queues.save(request);
  }

  /** Judges a request that has changed. */
  review(request: StoredRequest): void {
    this.#judge(request);
    this.queues.save(request);
    this.queues.line(request);
    if (request.state === 'waiting') this.onWaiting(request.host, request.priority);
  }

  /** Takes a slight change in a request's evidence. A strategy that learns will have it scored again before long. */
  reviewInTime(request: StoredRequest): void {
    if (this.#sweeps > 0 && request.state === 'waiting') this.queues.save(request);
    else this.review(request);
  }

  take(request: StoredRequest): void {
    this.queues.take(request);
    if (request.claim === undefined) this.#bar = request.priority;
    if (request.links.length > 0 && this.hasTimeFor('explaining')) request.scores = this.strategy.explain(request);
  }

  /** Counts the look. There is no limit before the first commit. */
  hasTimeFor(look: Look): boolean {
    return !this.#looksLeft || this.#looksLeft[look]-- > 0;
  }

  /** Notes a scored page, which pays for some scoring. */
  earn(): void {
    this.#credit = Math.min(RESCORING.most, this.#credit + RESCORING.aPage);
  }

  /** Judges the requests in memory again, unless that would overdraw the credit. */
  rescore(): void {
    if (this.#credit <= 0 || !this.#hasScored) return;
    let judged = 0;
    const swept = this.#sweptTurn;
    const longest = Math.min(NEGLECT.longest, Math.ceil(this.counts.waiting / NEGLECT.leastScored) || 1);
    this.#sweeps++;
    this.#sweptTurn = this.queues.lastTurn;
    for (const request of this.queues.held()) {
      this.#credit -= RESCORING.passing;
      if (!isOpen(request) || request.links.length === 0) continue;
      const { priority, turn } = request;
      const every = priority > 0 ? Math.min(longest, Math.floor(this.#bar / priority) || 1) : longest;
      if (turn <= swept && (turn + this.#sweeps) % every > 0) continue;
      this.#judge(request);
      judged++;
    }
    this.#credit -= judged;
    if (judged > 0) this.#offerAll();
  }

  /** Judges again every request in some states, in memory or not. */
  reconsider(states: readonly RequestState[]): void {
    const { queues } = this;
    if (!queues.isWhole) queues.flush();
    const requests = queues.isWhole
      ? [...queues.held()].filter(({ state }) => states.includes(state))
      : this.store.requests.inStates(states);
    for (const read of requests) {
      const { priority } = read;
      if (!queues.isWhole) queues.trim();
      const request = queues.hold(read);
      this.#judge(request);
      if (request.priority !== priority) queues.save(request);
    }
    this.#offerAll();
  }

  /** How many more pages a host may give. */
  roomOn(host: string): number {
    const { maxPagesPerHost } = this.scope.rules;
    return maxPagesPerHost === undefined ? Infinity : maxPagesPerHost - this.tallies.of(host).fetched;
  }

  flush(): void {
    this.#looksLeft = { ...LOOKS_A_COMMIT };
    this.queues.flush();
    this.tallies.flush();
    this.store.notes.set(NO_HOST, 'counts', '', this.counts);
  }

  #judge(request: StoredRequest, keepsPriority = false): void {
    if (!isOpen(request) || this.queues.isOut(request)) return;
    const isFull = this.roomOn(request.host) <= 0;
    request.reason =
      this.scope.refusal(request) ??
      (isFull ? 'its host has given all the pages that it may' : keepsPriority ? undefined : this.#score(request));
    this.move(request, request.reason ? 'excluded' : 'waiting');
  }

  /** Sets a request's priority, or gives the reason why it has none. */
  #score(request: StoredRequest): string | undefined {
    const { url, links, claim } = request;
    if (links.length === 0) {
      request.priority = claim ?? priorityOf(url, 0);
      return undefined;
    }
    this.#hasScored = true;
    const score = this.strategy.score(request);
    if (score === undefined && claim === undefined) return `${this.strategy.name} dropped it`;
    request.priority = Math.max(claim ?? -Infinity, priorityOf(url, score ?? 0));
    return undefined;
  }

  #offerAll(): void {
    this.queues.reline();
    for (const [host, priority] of this.queues.heldHosts()) this.onWaiting(host, priority);
  }
}
