import type { Outcome, Scored } from '../schemas/topics.js';

/** Something that watches a frontier's own hosts, to find more on them. It adds URLs by `want`. */
export interface Scout {
  /** Sees each page or outcome before its links are taken, and may give another in its place. One may come twice. */
  see(item: Scored | Outcome): Scored | Outcome | void;
}
