/** Ordinal regression by cumulative logits: P(rank > k) = σ(w·x − θₖ), on hashed features. */
import { sigmoid } from './logistic.js';

export interface Ordinal {
  readonly weights: Float32Array;
  readonly thresholds: Float32Array;
}

/** An example's rank is known to lie within bounds. One with no label has the widest. */
export interface Bounded {
  readonly features: readonly number[];
  readonly least: number;
  readonly most: number;
}

const PLACES = 2 ** 14;
const RATE = 0.3;
/** An example with no label teaches its own likeliest rank, but only where that is this likely, and at this weight. */
const SELF_TRAINING = { confidence: 0.8, weight: 0.3 };

export const newOrdinal = (ranks: number): Ordinal => ({
  weights: new Float32Array(PLACES),
  thresholds: Float32Array.from({ length: ranks - 1 }, (_, rank) => rank - (ranks - 2) / 2),
});

function chancesAbove({ weights, thresholds }: Ordinal, features: readonly number[]): number[] {
  const score = features.reduce((sum, feature) => sum + weights[feature % PLACES], 0) / Math.sqrt(features.length || 1);
  return Array.from(thresholds, (threshold) => sigmoid(score - threshold));
}

/** The likeliest rank within an example's bounds, and its share of the chance that lies within them. */
export function rankOf(model: Ordinal, { features, least, most }: Bounded): [rank: number, confidence: number] {
  if (least === most) return [least, 1];
  const above = [1, ...chancesAbove(model, features), 0];
  const chances = above.slice(least, most + 1).map((chance, at) => chance - above[least + at + 1]);
  const best = Math.max(...chances);
  return [least + chances.indexOf(best), best / (above[least] - above[most + 1] || 1)];
}

/** One step on one example. */
export function teachRank(model: Ordinal, example: Bounded): void {
  const { features, least, most } = example;
  const [rank, confidence] = rankOf(model, example);
  const errors = chancesAbove(model, features).map((chance, step) => {
    const isKnown = step < least || step >= most;
    const weight = isKnown ? 1 : confidence >= SELF_TRAINING.confidence ? SELF_TRAINING.weight : 0;
    return RATE * weight * (Number(rank > step) - chance);
  });
  const step = errors.reduce((sum, error) => sum + error, 0) / Math.sqrt(features.length || 1);
  for (const feature of features) model.weights[feature % PLACES] += step;
  errors.forEach((error, at) => (model.thresholds[at] -= error / 10));
  model.thresholds.sort();
}
