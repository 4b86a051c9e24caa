/** Pairs of texts, each as one number. */
import { bandsOf, DUPLICATE_COSINE, termCountsOf } from '../../page/fingerprint.js';

const BASE = 2 ** 20;

export const pairOf = (a: number, b: number): number => Math.min(a, b) * BASE + Math.max(a, b);
export const membersOf = (pair: number): [number, number] => [Math.floor(pair / BASE), pair % BASE];

/** The near-duplicates by the exact cosine of every pair. */
export function exactPairs(texts: readonly string[]): Set<number> {
  const holders = new Map<number, { texts: number[]; weights: number[] }>();
  const pairs = new Set<number>();
  for (const [at, text] of texts.entries()) {
    const counts = termCountsOf(text);
    const total = [...counts.values()].reduce((sum, count) => sum + count, 0);
    const cosines = new Float64Array(at);
    for (const [term, count] of counts) {
      const held = holders.get(term) ?? holders.set(term, { texts: [], weights: [] }).get(term)!;
      const weight = Math.sqrt(count / total);
      for (let one = 0; one < held.texts.length; one++) cosines[held.texts[one]] += weight * held.weights[one];
      held.texts.push(at);
      held.weights.push(weight);
    }
    for (let other = 0; other < at; other++) if (cosines[other] > DUPLICATE_COSINE) pairs.add(pairOf(at, other));
  }
  return pairs;
}

/** The pairs that have a key in common. */
export function pairsSharing(keysOfEach: readonly (readonly string[])[]): Set<number> {
  const holders = new Map<string, number[]>();
  const pairs = new Set<number>();
  for (const [at, keys] of keysOfEach.entries()) {
    for (const key of keys) {
      const held = holders.get(key) ?? holders.set(key, []).get(key)!;
      for (const other of held) pairs.add(pairOf(at, other));
      held.push(at);
    }
  }
  return pairs;
}

export const candidatePairs = (fingerprints: readonly string[]): Set<number> => pairsSharing(fingerprints.map(bandsOf));
