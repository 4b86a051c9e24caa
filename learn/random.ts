/** Gives the next number of a sequence that is uniform on [0, 1). */
export type Random = () => number;

/** A Weyl sequence through MurmurHash3's finaliser: the same seed gives the same sequence everywhere. */
export function seededRandom(seed: number): Random {
  let state = mix(seed);
  return () => mix((state = (state + 0x9e3779b9) | 0)) / 2 ** 32;
}

function mix(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** A whole number from 0 to `bound` − 1. */
export const below = (bound: number, random: Random): number => Math.floor(random() * bound);

/** A copy in random order, by Fisher and Yates. */
export function shuffled<Item>(items: Iterable<Item>, random: Random): Item[] {
  const copy = [...items];
  for (let last = copy.length - 1; last > 0; last--) {
    const chosen = below(last + 1, random);
    [copy[last], copy[chosen]] = [copy[chosen], copy[last]];
  }
  return copy;
}

/** `length` numbers, uniform around 0 with the given standard deviation. */
export function noise(length: number, deviation: number, random: Random): Float32Array {
  return new Float32Array(length).map(() => (random() - 0.5) * Math.sqrt(12) * deviation);
}
