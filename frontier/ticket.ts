import type { Fetched, Outcome, Visit } from '../schemas/topics.js';
import type { Asking } from '../web/http-client.js';
import type { FollowUp } from './follow-up.js';

export type Refusal = Omit<Outcome, 'visit'>;

/** A visit that is due. With a `refusal` it is not to be made, only recorded. */
export interface Ticket {
  readonly visit: Visit;
  readonly asking?: Asking;
  readonly refusal?: Refusal;
  /** To be called once, when the result is in the capture, or at once if it is not to be captured. */
  done(fetched: Fetched): void;
}

/** A request that is not in the ledger: for robots.txt, for a watched page, or by the browser. It waits its turn too. */
export interface Errand extends Pick<Visit, 'url' | 'purpose' | 'depth'> {
  readonly asking?: Asking;
  readonly refusal?: Refusal;
  readonly attempts?: number;
  /** Asked when its turn comes. If it is no longer needed, `done` is not called. */
  isDropped?(): boolean;
  /** Given the last answer, after any retries. */
  done(fetched: Fetched, next: FollowUp): void;
}

/** What the parts of a frontier may ask of it. */
export interface Dispatch {
  /** Milliseconds since 1970. */
  now(): number;
  send(errand: Errand): void;
  at(time: number, ring: () => void): void;
}
