import { isOutcome, type Fetched } from '../schemas/topics.js';
import { requestedWaitOf, statusOf } from '../web/message.js';
import { isOverloaded, LONGEST_WAIT_MS } from './follow-up.js';

/** What a host has asked for, which outlasts a run. */
export interface Backoff {
  /** The delay that its 429s and 503s have earned. */
  penaltyMs: number;
  restsUntil: number;
  /** A rest too long to wait for. Until then its pages are put off. */
  deferredUntil: number;
  penalizedAt: number;
}

const FIRST_PENALTY_MS = 1000;
const GREATEST_PENALTY_MS = 64_000;
const LEAST_PENALTY_MS = 100;
const RELIEF = 0.7;
/** For a host that is overloaded however slowly it is asked. */
const GIVING_UP_MS = 3600_000;
const LONGEST_DEFERRAL_MS = 7 * 24 * 3600_000;

/** An answer is slow if it takes this many times the usual, and this much longer. */
const SLOW_FACTOR = 3;
const SLOW_MARGIN_MS = 200;
/** One stall, on either side, delays all that is in flight. Slow answers count only one after another. */
const SLOW_ROUNDS = 3;
/** How fast the usual latency follows a slower one. It takes a faster one at once. */
const HABITUATION = 0.01;

export const hasLapsed = ({ penalizedAt, restsUntil, deferredUntil }: Backoff, now: number): boolean =>
  Math.max(penalizedAt + GIVING_UP_MS, restsUntil, deferredUntil) < now;

/** How much more slowly than the user asks a host should be asked, going by its answers. */
export class Pace {
  #usualMs = Infinity;
  #slowRounds = 0;
  #lastSlowAt = -Infinity;
  #strainMs = 0;

  constructor(readonly backoff: Backoff = { penaltyMs: 0, restsUntil: 0, deferredUntil: 0, penalizedAt: 0 }) {}

  get delayMs(): number {
    return Math.max(this.backoff.penaltyMs, this.#strainMs);
  }

  /** A host whose answers have become slow gets as long to rest as it took to answer. */
  timed(askedAt: number, heardAt: number): void {
    const latency = heardAt - askedAt;
    if (latency < Math.max(SLOW_FACTOR * this.#usualMs, this.#usualMs + SLOW_MARGIN_MS)) {
      this.#slowRounds = this.#strainMs = 0;
    } else if (askedAt >= this.#lastSlowAt) {
      this.#lastSlowAt = heardAt;
      if (++this.#slowRounds >= SLOW_ROUNDS) this.#strainMs = Math.min(latency, GREATEST_PENALTY_MS);
    }
    this.#usualMs = latency < this.#usualMs ? latency : this.#usualMs + HABITUATION * (latency - this.#usualMs);
  }

  /** Takes an answer, and tells whether the backoff has changed. */
  answered(fetched: Fetched, askedAt: number, now: number): boolean {
    if (isOutcome(fetched) && fetched.reason !== 'unchanged') return false;
    const { backoff } = this;
    const [status, head] = isOutcome(fetched) ? [304, ''] : [statusOf(fetched.head), fetched.head];
    const waitMs = status < 300 ? 0 : requestedWaitOf(head, now);
    if (waitMs > LONGEST_WAIT_MS) backoff.deferredUntil = now + Math.min(waitMs, LONGEST_DEFERRAL_MS);
    else if (waitMs > 0) backoff.restsUntil = Math.max(backoff.restsUntil, now + waitMs);

    // Requests that were sent before the last slowing say nothing of the present pace.
    if (askedAt < backoff.penalizedAt) return waitMs > 0;
    if (isOverloaded(status)) return this.#penalize(now);
    if (backoff.penaltyMs === 0) return waitMs > 0;
    backoff.penaltyMs = backoff.penaltyMs * RELIEF < LEAST_PENALTY_MS ? 0 : Math.round(backoff.penaltyMs * RELIEF);
    return true;
  }

  #penalize(now: number): true {
    const { backoff } = this;
    const givesUp = backoff.penaltyMs >= GREATEST_PENALTY_MS;
    if (givesUp) backoff.deferredUntil = Math.max(backoff.deferredUntil, now + GIVING_UP_MS);
    backoff.penaltyMs = givesUp
      ? FIRST_PENALTY_MS
      : Math.max(FIRST_PENALTY_MS, Math.min(GREATEST_PENALTY_MS, 2 * backoff.penaltyMs));
    backoff.penalizedAt = now;
    return true;
  }
}
