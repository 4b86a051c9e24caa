import type { AdamStep, Compute, Matrix } from '../compute/compute.js';
import { withCompute } from '../compute/index.js';
import { below, type Random } from '../random.js';
import { averager, batchSizeFor, parameter, runEpochs, withoutDecay } from './descent.js';
import type { Learner, Schedule, Training } from './descent.js';
import { batcher, countOf, meansOf, type Examples } from './examples.js';
import type { Layer } from './network.js';

/** A kind of visible unit. */
export interface VisibleUnits {
  /** The bias with which a unit has this mean when no hidden unit speaks. */
  biasFor(mean: number): number;
  /** What `reconstruct` adds to each mean. */
  readonly shift: number;
  /** Sets `visible` to the units' means, given their inputs `hidden` · `weights`ᵀ + `biases`. */
  reconstruct(compute: Compute, visible: Matrix, hidden: Matrix, weights: Matrix, biases: Matrix): void;
}

/** A restricted Boltzmann machine before training. */
export interface Rbm {
  readonly visible: VisibleUnits;
  readonly hiddenUnits: number;
  /** A row of `hiddenUnits` for each visible unit. */
  readonly weights: Float32Array;
}

/**
 * One-step contrastive divergence for a centred RBM (Montavon and Müller), whose energy is
 * −(v − μ)ᵀW(h − λ) − bᵀv − cᵀh. μ is the visible units' mean over the examples, and λ the hidden units' over the batch.
 * Centred, the weights learn how units vary together and leave their means to the biases.
 */
export async function contrastiveDivergence(
  compute: Compute,
  rbm: Rbm,
  examples: Examples,
  size: number,
  random: Random,
): Promise<Learner & { layer(): Promise<Layer> }> {
  const [inputs, outputs] = [examples.columns, rbm.hiddenUnits];
  const means = await meansOf(examples);
  const firstBiases = means.map((mean) => rbm.visible.biasFor(mean));
  const shiftedMeans = means.map((mean) => mean + rbm.visible.shift);
  const batchAt = batcher(compute, examples, size);
  const average = averager(compute, size);

  const weights = parameter(compute, inputs, outputs, rbm.weights);
  const visibleBiases = parameter(compute, 1, inputs, firstBiases);
  const hiddenBiases = parameter(compute, 1, outputs);
  const mu = compute.matrix(1, inputs, means);
  const shiftedMu = compute.matrix(1, inputs, shiftedMeans);
  const [lambda, plainBiases] = [1, 1].map((rows) => compute.matrix(rows, outputs));
  const [hidden, states, echo] = [size, size, size].map((rows) => compute.matrix(rows, outputs));
  const reconstruction = compute.matrix(size, inputs);

  // (v − μ)W + c = vW + (c − μW), which leaves a sparse v sparse.
  const uncentre = (): void =>
    compute.multiply(plainBiases, mu, weights.value, { scale: -1, plus: hiddenBiases.value });

  return {
    learn(positions: readonly number[], step: AdamStep): void {
      const batch = batchAt(positions);
      uncentre();
      compute.multiply(hidden, batch, weights.value, { plus: plainBiases, activate: true });
      compute.multiply(lambda, average, hidden);
      compute.sample(states, hidden, below(2 ** 32, random));
      compute.subtract(states, lambda);
      rbm.visible.reconstruct(compute, reconstruction, states, weights.value, visibleBiases.value);
      compute.subtract(reconstruction, shiftedMu);
      compute.multiply(echo, reconstruction, weights.value, { plus: hiddenBiases.value, activate: true });
      compute.subtract(hidden, lambda);
      compute.subtract(echo, lambda);

      // Each gradient is the reconstruction's statistic less the data's. The data's centred means are 0, so the biases
      // need only the first, and μ drops out of the weights' second.
      const { gradient } = weights;
      compute.multiply(gradient, batch, hidden, { transpose: 'left', scale: -1 / size });
      compute.multiply(gradient, reconstruction, echo, { transpose: 'left', scale: 1 / size, plus: gradient });
      compute.multiply(visibleBiases.gradient, average, reconstruction);
      compute.multiply(hiddenBiases.gradient, average, echo);
      compute.descend(weights, step);
      compute.descend(visibleBiases, withoutDecay(step));
      compute.descend(hiddenBiases, withoutDecay(step));
    },

    async layer(): Promise<Layer> {
      uncentre();
      return { inputs, outputs, weights: await compute.read(weights.value), biases: await compute.read(plainBiases) };
    },
  };
}

/** Trains an RBM without labels, and gives the layer that computes its hidden units' means. */
export function trainRbm(rbm: Rbm, examples: Examples, schedule: Schedule, training: Training): Promise<Layer> {
  const count = countOf(examples);
  const size = batchSizeFor(count, schedule);
  return withCompute(training.device, 3 * size * rbm.weights.length, async (compute) => {
    const learner = await contrastiveDivergence(compute, rbm, examples, size, training.random);
    await runEpochs(compute, learner, count, schedule, training);
    return learner.layer();
  });
}
