import { unscoredAllowed } from './priority.js';
import type { Dispatch } from './ticket.js';

/** A page that takes longer to come gives up its place, or a few slow servers would hold up every other. */
const PATIENCE_MS = 2000;

/** Caps the pages that are handed out and whose links have yet to come back, so that a small crawl is not spent blind. */
export class ScoringWindow {
  readonly #unscored = new Set<string>();
  /** When each of those that are still in flight was asked for, the earliest first. */
  readonly #askedAt = new Map<string, number>();
  #hasAlarm = false;

  constructor(private readonly dispatch: Dispatch) {}

  /** It grows with the pages fetched. */
  isOpen(fetched: number): boolean {
    if (this.#unscored.size < unscoredAllowed(fetched)) return true;
    if (!this.#hasAlarm) this.#awaitEarliest();
    return false;
  }

  asked(id: string, at: number): void {
    this.#unscored.add(id);
    this.#askedAt.set(id, at);
  }

  answered(id: string): void {
    this.#askedAt.delete(id);
  }

  scored(id: string): void {
    this.#unscored.delete(id);
  }

  #awaitEarliest(): void {
    const [earliest] = this.#askedAt.values();
    if (earliest === undefined) return;
    this.#hasAlarm = true;
    this.dispatch.at(earliest + PATIENCE_MS, () => {
      this.#hasAlarm = false;
      for (const [id, at] of this.#askedAt) {
        if (at + PATIENCE_MS > this.dispatch.now()) break;
        this.answered(id);
        this.scored(id);
      }
    });
  }
}
