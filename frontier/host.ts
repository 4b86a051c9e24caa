import type { FrontierStore, Request } from '../store/frontier-store.js';

/** A request for an origin's robots.txt, which a redirect may have brought to another host. */
export interface Errand {
  readonly url: string;
  readonly origin: string;
  readonly hops: number;
  readonly attempts: number;
}

/** With no delay, a host may have this many requests in flight. With one, it has a single request. */
const MAX_IN_FLIGHT = 8;
const MAX_READ_AHEAD = 16;

/** One host's queue and manners. The queue is on disk, and only its head is in memory. */
export class Host {
  readonly errands: Errand[] = [];
  /** The turns of requests that are in flight or waiting to be retried. */
  readonly out = new Set<number>();
  inFlight = 0;
  /** An alarm is set for when it is ready. */
  asleep = false;
  /** Its robots.txt has come, and no page has been asked for since. It goes first, while its connection is still open. */
  justPermitted = false;
  /** The host's place in the schedule's line. An entry that is not this one is stale. */
  entry: object | undefined;
  /** At least the priority of the best waiting request; `-Infinity` if there is none. */
  best = -Infinity;
  #head: Request[] = [];
  #readAhead = 2;
  #restsUntil = -Infinity;

  constructor(
    readonly name: string,
    private delayMs: number,
    public answeredAt: number,
    private readonly store: FrontierStore,
  ) {}

  /** The delay runs from the end of a response, so it holds by the server's clock whatever the network does. */
  get readyAt(): number {
    return Math.max(this.answeredAt + this.delayMs, this.#restsUntil);
  }

  get hasRoom(): boolean {
    return this.inFlight < (this.delayMs > 0 ? 1 : MAX_IN_FLIGHT);
  }

  /** Notes that a request now waits at this priority. */
  offer(priority: number): void {
    this.best = Math.max(this.best, priority);
    if (this.#head.length === 0 || priority < this.#head.at(-1)!.priority) return;
    this.#head = [];
    this.#readAhead = 2;
  }

  /** The best request that is not out. */
  peek(): Request | undefined {
    if (this.#head.length === 0 && this.best > -Infinity) {
      this.#head = this.store
        .best(this.name, this.#readAhead + this.out.size)
        .filter(({ turn }) => !this.out.has(turn));
      this.#readAhead = Math.min(2 * this.#readAhead, MAX_READ_AHEAD);
    }
    this.best = this.#head[0]?.priority ?? -Infinity;
    return this.#head[0];
  }

  /** Takes the request that `peek` gave. */
  take(): void {
    this.justPermitted = false;
    this.out.add(this.#head.shift()!.turn);
    this.best = this.#head[0]?.priority ?? this.best;
  }

  slowTo(delayMs: number): void {
    this.delayMs = Math.max(this.delayMs, delayMs);
  }

  restUntil(time: number): void {
    this.#restsUntil = Math.max(this.#restsUntil, time);
  }
}
