import { noise, shuffled } from '../random.js';
import type { Training } from './descent.js';

/**
 * A joint model of features x, a label y and hidden units h, with the energy E = −bᵀx − cᵀh − dᵀy − xᵀW₁h − hᵀW₂y.
 * b cancels in p(y|x), so it is not kept.
 */
export interface ClassificationRbm {
  /** W₁: for each hidden unit, a row with a weight a feature. */
  readonly featureWeights: Float32Array;
  /** W₂: for each class, a row with a weight a hidden unit. */
  readonly labelWeights: Float32Array;
  /** c */
  readonly hiddenBiases: Float32Array;
  /** d */
  readonly labelBiases: Float32Array;
}

const CLASSIFICATION_RBM = { hiddenUnits: 32, epochs: 10, rate: 0.05 };

const softplus = (x: number): number => Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
const sigmoid = (x: number): number => 1 / (1 + Math.exp(-x));

/** c + W₁ᵀx, which every class shares. */
function hiddenInputs({ featureWeights, hiddenBiases }: ClassificationRbm, features: Float32Array): Float32Array {
  return hiddenBiases.map((input, unit) => {
    const row = unit * features.length;
    for (let feature = 0; feature < features.length; feature++)
      input += featureWeights[row + feature] * features[feature];
    return input;
  });
}

function posterior({ labelWeights, labelBiases }: ClassificationRbm, inputs: Float32Array): Float32Array {
  const scores = Array.from(labelBiases, (bias, label) =>
    inputs.reduce((score, input, unit) => score + softplus(input + labelWeights[label * inputs.length + unit]), bias),
  );
  const best = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - best));
  const total = odds.reduce((sum, share) => sum + share);
  return Float32Array.from(odds, (share) => share / total);
}

/** p(y|x) ∝ exp(d_y) ∏ⱼ (1 + exp(cⱼ + W₂[j,y] + (W₁ᵀx)ⱼ)) */
export function classProbabilities(rbm: ClassificationRbm, features: Float32Array): Float32Array {
  return posterior(rbm, hiddenInputs(rbm, features));
}

/** Adds `rate` times the gradient of log p(label | features) to every parameter. */
export function ascend(rbm: ClassificationRbm, features: Float32Array, label: number, rate: number): void {
  const { featureWeights, labelWeights, hiddenBiases, labelBiases } = rbm;
  const inputs = hiddenInputs(rbm, features);
  const moves = posterior(rbm, inputs).map((probability, other) => rate * (Number(other === label) - probability));
  moves.forEach((move, other) => (labelBiases[other] += move));
  inputs.forEach((input, unit) => {
    let total = 0;
    moves.forEach((move, other) => {
      const at = other * inputs.length + unit;
      const share = move * sigmoid(input + labelWeights[at]);
      labelWeights[at] += share;
      total += share;
    });
    hiddenBiases[unit] += total;
    const row = unit * features.length;
    for (let feature = 0; feature < features.length; feature++)
      featureWeights[row + feature] += total * features[feature];
  });
}

/** Maximises log p(y|x), whose gradient is exact and needs no sampling. `labels` count from 0 to `classes` − 1. */
export function trainClassificationRbm(
  examples: readonly Float32Array[],
  labels: ArrayLike<number>,
  classes: number,
  { random }: Pick<Training, 'random'>,
  { hiddenUnits, epochs, rate } = CLASSIFICATION_RBM,
): ClassificationRbm {
  const features = examples[0]?.length ?? 0;
  const rbm = {
    featureWeights: noise(hiddenUnits * features, 1 / Math.sqrt(features), random),
    // A hidden unit can tell two classes apart only as far as its weights for them differ.
    labelWeights: noise(classes * hiddenUnits, 1, random),
    hiddenBiases: new Float32Array(hiddenUnits),
    labelBiases: new Float32Array(classes),
  };
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const at of shuffled(examples.keys(), random))
      ascend(rbm, examples[at], labels[at], rate * (1 - epoch / epochs));
  }
  return rbm;
}
