import type { Request } from '../store/frontier-store.js';
import { isOpen } from './evidence.js';

/**
 * Scoring requests again is paid for in requests, and passing one over costs a little too. A small crawl, where each
 * choice matters most, can afford it whenever there is advice. A large one spends a fixed amount a page.
 */
const CREDIT = { most: 120_000, aPage: 10, passing: 0.05 };
/**
 * A request is scored again every nth time if its priority is 1/n of `near` times that of those given out, but at least
 * every `longest` times. Where few wait, it is so often that `leastScored` are scored each time.
 */
const NEGLECT = { near: 1 / 3, longest: 32, leastScored: 100 };

/** Chooses the requests that are scored again when the strategy has learned more. */
export class Sweeps {
  /** The priority of the latest link to be given out. */
  bar = 0;
  count = 0;
  #credit = CREDIT.most;
  /** The requests after this one were scored before the strategy had learned of their linking pages. */
  #lastTurn = 0;

  /** Notes a scored page, which pays for some scoring. */
  earn(): void {
    this.#credit = Math.min(CREDIT.most, this.#credit + CREDIT.aPage);
  }

  /** None, while the credit is overdrawn. */
  choose<R extends Request>(held: Iterable<R>, waiting: number): R[] {
    if (this.#credit <= 0) return [];
    const longest = Math.min(NEGLECT.longest, Math.ceil(waiting / NEGLECT.leastScored) || 1);
    const near = NEGLECT.near * this.bar;
    const swept = this.#lastTurn;
    const chosen: R[] = [];
    let passed = 0;
    this.count++;
    for (const request of held) {
      passed++;
      if (!isOpen(request) || request.links.length === 0) continue;
      const { priority, turn } = request;
      const every = priority > 0 ? Math.min(longest, Math.max(1, Math.floor(near / priority))) : longest;
      if (turn > swept || (turn + this.count) % every === 0) chosen.push(request);
      if (turn > this.#lastTurn) this.#lastTurn = turn;
    }
    this.#credit -= chosen.length + CREDIT.passing * passed;
    return chosen;
  }
}
