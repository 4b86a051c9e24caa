/** Weights for a subject's words, from the pages that fit its description and those that do not. */
import type { SparseVector } from '../schemas/page.js';
import { THRESHOLD } from './about.js';
import type { Bag } from './features/terms.js';
import { vectorizer } from './features/vectorizer.js';
import type { ModelParameters } from './model.js';

export const FEEDBACK = {
  /** How many of the best fits are taken as examples. With fewer than `least`, or too few others, nothing is learned. */
  examples: 40,
  least: 10,
  leastOthers: 50,
  rounds: 3,
  /** A score is 1 for the mean example. Pages above `kept` are the next round's examples. */
  kept: 0.5,
  threshold: 0.4,
  /** The description's own share of a score. */
  anchoring: 0.3,
  /** How much the other pages' words count against a page. */
  contrast: 1.3,
  /** A word speaks for the subject only if this many examples have it. */
  support: 3,
  rare: 6,
};

/** A term's weight in a page's vector, and in its score. */
export type Entry = readonly [term: number, rarity: number, weight: number];

export function dot(weights: ArrayLike<number>, { indices, values }: SparseVector): number {
  let sum = 0;
  for (let at = 0; at < indices.length; at++) sum += weights[indices[at]] * values[at];
  return sum;
}

function centroid(vectors: readonly SparseVector[], size: number, support = 1): Float32Array {
  const [sums, holders] = [new Float32Array(size), new Uint32Array(size)];
  for (const { indices, values } of vectors) {
    indices.forEach((column, at) => {
      sums[column] += values[at] / vectors.length;
      holders[column]++;
    });
  }
  return sums.map((sum, column) => (holders[column] >= support ? sum : 0));
}

/** Scales weights so that some pages have a mean score of 1. */
function scaledTo(examples: readonly SparseVector[], weights: Float32Array): Float32Array {
  const mean = examples.reduce((sum, vector) => sum + dot(weights, vector), 0) / examples.length;
  return weights.map((weight) => (mean > 0 ? weight / mean : 0));
}

/** The inverse document frequency of each term that the description has, or that more than one page does. */
function raritiesIn(
  bags: readonly Bag[],
  others: readonly Bag[],
  described: ReadonlyMap<number, number>,
): Map<number, number> {
  const count = (some: readonly Bag[]): Map<number, number> => {
    const holders = new Map<number, number>();
    for (const { terms } of some) for (const term of terms) holders.set(term, (holders.get(term) ?? 0) + 1);
    return holders;
  };
  const [inAll, inOthers] = [count(bags), count(others)];
  const terms = [...described.keys(), ...[...inAll.keys()].filter((term) => inAll.get(term)! > 1)];
  // A focused crawl makes the subject's words seem common, so they are counted in the other pages alone.
  return new Map(
    terms.map((term) => [
      term,
      Math.min(FEEDBACK.rare, Math.log((others.length + 2) / ((inOthers.get(term) ?? 0) + 1))),
    ]),
  );
}

/** Rocchio's method on one language's pages. `fits` are their scores by the description alone. */
export function expand(
  described: ReadonlyMap<number, number>,
  bags: readonly Bag[],
  fits: readonly number[],
  plain: ModelParameters,
): Entry[] | undefined {
  const best = [...fits.keys()].filter((page) => fits[page] >= THRESHOLD).sort((a, b) => fits[b] - fits[a]);
  const unfit = bags.filter((_, page) => fits[page] < THRESHOLD);
  if (best.length < FEEDBACK.least || unfit.length < FEEDBACK.leastOthers) return undefined;
  const rarities = raritiesIn(bags, unfit, described);
  const terms = Uint32Array.from(rarities.keys());
  const vocabulary = { terms, weights: Float32Array.from(rarities.values()), unknownWeight: FEEDBACK.rare };
  const vectors = bags.map(vectorizer(vocabulary, plain.features));

  let examples = best
    .slice(0, Math.max(FEEDBACK.least, Math.min(FEEDBACK.examples, best.length / 2)))
    .map((page) => vectors[page]);
  let others = vectors.filter((_, page) => fits[page] < THRESHOLD);
  const description = scaledTo(
    examples,
    Float32Array.from(terms, (term) => (described.get(term) ?? 0) / rarities.get(term)!),
  );
  let weights = description;
  for (let round = 0; round < FEEDBACK.rounds && examples.length >= FEEDBACK.least && others.length > 0; round++) {
    const against = centroid(others, terms.length);
    const contrast = centroid(examples, terms.length, FEEDBACK.support).map(
      (value, column) => value - FEEDBACK.contrast * against[column],
    );
    weights = scaledTo(examples, contrast).map(
      (value, column) => value + FEEDBACK.anchoring * (description[column] - value),
    );
    const scores = vectors.map((vector) => dot(weights, vector));
    examples = vectors.filter((_, page) => scores[page] > FEEDBACK.kept);
    others = vectors.filter((_, page) => scores[page] < FEEDBACK.threshold);
  }
  return Array.from(terms, (term, column) => [term, vocabulary.weights[column], weights[column]]);
}
