/** A number for each of some words, in one open-addressed array: a look-up touches memory once, where a `Map`'s does thrice. */
export class WordTable {
  /** Pairs: a word plus one, or 0 in an empty slot, and its number. */
  readonly #slots: Float64Array;

  /** It takes at most `most` words. */
  constructor(most: number) {
    this.#slots = new Float64Array(2 * 2 ** Math.ceil(Math.log2(1.3 * most + 1)));
  }

  /** 0 for a word that it lacks. */
  get(word: number): number {
    return this.#slots[this.#slotOf(word) + 1];
  }

  add(word: number, amount: number): void {
    const slot = this.#slotOf(word);
    this.#slots[slot] = word + 1;
    this.#slots[slot + 1] += amount;
  }

  /** The words whose numbers are above 0, the highest first. */
  best(most: number): [word: number, value: number][] {
    const slots = this.#slots;
    const best: [number, number][] = [];
    for (let slot = 0; slot < slots.length; slot += 2) {
      if (slots[slot + 1] <= (best.length < most ? 0 : best[most - 1][1])) continue;
      best.push([slots[slot] - 1, slots[slot + 1]]);
      best.sort((a, b) => b[1] - a[1]).splice(most);
    }
    return best;
  }

  #slotOf(word: number): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    let slot = (2 * word) & mask;
    while (slots[slot] !== 0 && slots[slot] !== word + 1) slot = (slot + 2) & mask;
    return slot;
  }
}
