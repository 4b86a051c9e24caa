import { Pace, type Backoff } from './pace.js';
import type { Errand, Refusal } from './ticket.js';

/** With no delay, a host may have this many requests in flight. With one, it has a single request. */
const MAX_IN_FLIGHT = 8;

/** When one host may be asked. Its queue is the ledger's. */
export class Host {
  /** They go before its queue. */
  readonly errands: Errand[] = [];
  readonly pace: Pace;
  inFlight = 0;
  /** An alarm is set for when it is ready. */
  asleep = false;
  /** Its robots.txt has come, and no page has been asked for since. It goes first, while its connection is still open. */
  justPermitted = false;
  /** The host's place in the schedule's line. An entry that is not this one is stale. */
  entry: object | undefined;
  /** At least the priority of the best waiting request; `-Infinity` if there is none. */
  best = -Infinity;
  crawlDelayMs = 0;

  constructor(
    readonly name: string,
    private readonly leastDelayMs: number,
    public answeredAt: number,
    backoff?: Backoff,
  ) {
    this.pace = new Pace(backoff);
  }

  get delayMs(): number {
    return Math.max(this.leastDelayMs, this.crawlDelayMs) + this.pace.delayMs;
  }

  /** The delay runs from the end of a response, so it holds by the server's clock whatever the network does. */
  get readyAt(): number {
    return Math.max(this.answeredAt + this.delayMs, this.pace.backoff.restsUntil);
  }

  get hasRoom(): boolean {
    return this.inFlight < (this.delayMs > 0 ? 1 : MAX_IN_FLIGHT);
  }

  /** Why nothing is asked of it for now, if it has asked for a long rest. */
  deferral(now: number): Refusal | undefined {
    const until = this.pace.backoff.deferredUntil;
    return until > now ? { reason: 'deferred', detail: `until ${new Date(until).toISOString()}` } : undefined;
  }

  /** Refusing a deferred host's requests sends it nothing, so that need not wait. */
  mustWait(now: number): boolean {
    return this.readyAt > now && this.pace.backoff.deferredUntil <= now;
  }
}
