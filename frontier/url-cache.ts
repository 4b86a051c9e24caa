import { randomInt } from 'node:crypto';

const SLOT_BITS = 22;

/**
 * Remembers some millions of URLs in 32 MB, as hashes. One pushes out another that has its slot. A URL that was never
 * added passes for one that was with a chance of 2⁻⁴², and the seed keeps a page from aiming at that.
 */
export class UrlCache {
  readonly #hashes = new Int32Array(2 << SLOT_BITS);
  readonly #seed = randomInt(2 ** 30);
  /** Of the URL that was last looked for. */
  readonly #hash = new Int32Array(2);

  has(url: string): boolean {
    return this.#holds(this.#slotOf(url));
  }

  /** Adds a URL, or takes it out. */
  set(url: string, isIn: boolean): void {
    const slot = this.#slotOf(url);
    if (isIn) this.#hashes.set(this.#hash, slot);
    else if (this.#holds(slot)) this.#hashes.fill(0, slot, slot + 2);
  }

  #holds(slot: number): boolean {
    return this.#hashes[slot] === this.#hash[0] && this.#hashes[slot + 1] === this.#hash[1];
  }

  #slotOf(url: string): number {
    let high = this.#seed;
    let low = ~high;
    for (let at = 0; at < url.length; at++) {
      const unit = url.charCodeAt(at);
      high = Math.imul(high ^ (high >>> 15) ^ unit, 0x9e3779b1);
      low = Math.imul(low ^ (low >>> 13) ^ unit, 0x85ebca6b);
    }
    this.#hash[0] = high;
    this.#hash[1] = low;
    return 2 * (high >>> (32 - SLOT_BITS));
  }
}
