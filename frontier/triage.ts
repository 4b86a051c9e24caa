import type { FrontierStore, RequestState } from '../store/frontier-store.js';
import { NO_HOST } from '../store/notes.js';
import type { StoredRequest } from '../store/request-table.js';
import { isOpen } from './evidence.js';
import { priorityOf } from './priority.js';
import { Queues } from './queues.js';
import type { Scope } from './scope.js';
import type { Strategy } from './strategies/strategy.js';
import { Sweeps } from './sweeps.js';
import { Tallies } from './tallies.js';

export type Counts = Record<RequestState, number>;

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
  readonly sweeps = new Sweeps();
  /** Whether the strategy has ever been asked. Among seeds alone there is nothing to score again. */
  #hasScored = false;
  #looksLeft: Record<Look, number> | undefined;

  constructor(
    readonly store: FrontierStore,
    private readonly scope: Scope,
    private readonly strategy: Strategy,
    private readonly onWaiting: (host: string, priority: number) => void,
    mostHeld?: number,
  ) {
    const none = { waiting: 0, fetched: 0, saved: 0, skipped: 0, failed: 0, excluded: 0, forgotten: 0 };
    this.counts = { ...none, ...(store.notes.get<Counts>(NO_HOST, 'counts') ?? store.requests.count()) };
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
    this.queues.lines.add(request);
    if (request.state === 'waiting') this.onWaiting(request.host, request.priority);
  }

  /** Takes a slight change in a request's evidence. A strategy that learns will have it scored again before long. */
  reviewInTime(request: StoredRequest): void {
    if (this.sweeps.count > 0 && request.state === 'waiting') this.queues.save(request);
    else this.review(request);
  }

  take(request: StoredRequest): void {
    this.queues.take(request);
    if (request.claim === undefined) this.sweeps.bar = request.priority;
    if (request.links.length > 0 && this.hasTimeFor('explaining')) request.scores = this.strategy.explain(request);
  }

  /** Counts the look. There is no limit before the first commit. */
  hasTimeFor(look: Look): boolean {
    return !this.#looksLeft || this.#looksLeft[look]-- > 0;
  }

  /** Judges some of the requests in memory again. */
  rescore(): void {
    const chosen = this.#hasScored ? this.sweeps.choose(this.queues.held(), this.counts.waiting) : [];
    for (const request of chosen) this.#judge(request);
    if (chosen.length > 0) this.#offerAll();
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
    for (const [host, priority] of this.queues.lines.hosts()) this.onWaiting(host, priority);
  }
}
