import { randomInt } from 'node:crypto';

const SLOT_BITS = 22;
/** Two halves of a hash, and the value. */
const WIDTH = 3;

/**
 * Keeps a number for each of some millions of URLs, by their hashes, in 48 MB. A URL has two slots to choose from, and
 * pushes another out if both are taken. One that was never set passes for one that was with a chance of 2⁻⁴¹, and the
 * seed keeps a page from aiming at that.
 */
export class UrlCache {
  readonly #slots = new Int32Array(WIDTH * (2 ** SLOT_BITS + 1));
  readonly #seed = randomInt(2 ** 30);
  /** The hash of the URL that was last looked for. */
  readonly #hash = new Int32Array(2);

  get(url: string): number | undefined {
    const first = this.#firstSlotOf(url);
    const slot = this.#holds(first) ? first : first + WIDTH;
    return this.#holds(slot) ? this.#slots[slot + 2] : undefined;
  }

  set(url: string, value: number): void {
    const first = this.#firstSlotOf(url);
    const slot = this.#holds(first) || this.#slots[first] === 0 ? first : first + WIDTH;
    this.#slots.set(this.#hash, slot);
    this.#slots[slot + 2] = value;
  }

  #holds(slot: number): boolean {
    return this.#slots[slot] === this.#hash[0] && this.#slots[slot + 1] === this.#hash[1];
  }

  #firstSlotOf(url: string): number {
    let high = this.#seed;
    let low = ~high;
    for (let at = 0; at < url.length; at++) {
      const unit = url.charCodeAt(at);
      high = Math.imul(high ^ (high >>> 15) ^ unit, 0x9e3779b1);
      low = Math.imul(low ^ (low >>> 13) ^ unit, 0x85ebca6b);
    }
    this.#hash[0] = high;
    this.#hash[1] = low;
    return WIDTH * (high >>> (32 - SLOT_BITS));
  }
}
