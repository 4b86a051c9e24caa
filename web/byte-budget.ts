/** A body may grow to this without asking. */
export const UNRESERVED_BYTES = 256 * 1024;

const BUDGET_BYTES = 64 * 2 ** 20;
/** Downloads that may go on past the budget. Without them, those that hold it could all be waiting for more. */
const OVERDRAFTS = 2;

export interface Claimant {
  readonly host: string;
  /** Called when it has been given what it had to wait for. */
  resume(): void;
}

/** Shares memory out among large downloads. No host gets more than half, so a slow one cannot hold up the others. */
export class ByteBudget {
  readonly #reserved = new Map<Claimant, number>();
  readonly #waiting = new Map<Claimant, number>();
  readonly #overdrafts = new Map<string, Claimant>();

  /** While what takes the finished bodies has no room, nothing is given out. */
  constructor(private readonly hasRoom: () => boolean = () => true) {}

  /** Asks for room for a body of some size in all. Without it, the claimant must wait to be resumed. */
  reserve(claimant: Claimant, bytes: number): boolean {
    if (this.#grant(claimant, bytes)) return true;
    this.#waiting.set(claimant, bytes);
    return false;
  }

  release(claimant: Claimant): void {
    this.#waiting.delete(claimant);
    if (this.#overdrafts.get(claimant.host) === claimant) this.#overdrafts.delete(claimant.host);
    // A parser is running now, and another cannot start inside it.
    if (this.#reserved.delete(claimant)) setImmediate(() => this.review());
  }

  /** Resumes those for whom there is now room. */
  review(): void {
    for (const [claimant, bytes] of this.#waiting) {
      if (!this.#grant(claimant, bytes)) continue;
      this.#waiting.delete(claimant);
      claimant.resume();
    }
  }

  #grant(claimant: Claimant, bytes: number): boolean {
    if (!this.hasRoom()) return false;
    const { host } = claimant;
    let [all, ofHost] = [bytes, bytes];
    for (const [other, held] of this.#reserved) {
      if (other === claimant) continue;
      all += held;
      if (other.host === host) ofHost += held;
    }
    if (all > BUDGET_BYTES || ofHost > BUDGET_BYTES / 2) {
      if (this.#overdrafts.size < OVERDRAFTS && !this.#overdrafts.has(host)) this.#overdrafts.set(host, claimant);
      if (this.#overdrafts.get(host) !== claimant) return false;
    }
    this.#reserved.set(claimant, bytes);
    return true;
  }
}
