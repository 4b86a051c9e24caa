import type { Outcome, Scored } from '../schemas/topics.js';
import type { Request } from '../store/frontier-store.js';

/** Something that watches a frontier's own hosts, to find more on them or to keep out of trouble. It adds URLs by `want`. */
export interface Scout {
  /** Sees each page or outcome before its links are taken, and may give another in its place. One may come twice. */
  see?(item: Scored | Outcome): Scored | Outcome | void;
  /** Is asked once about each new request but a seed, and gives a reason if it is never to be made. */
  veto?(request: Request): string | undefined;
}
