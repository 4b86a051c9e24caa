import type { SparseVector } from '../../schemas/page.js';
import type { AdamStep, Compute, Matrix, SparseMatrix } from '../compute/compute.js';
import { withCompute } from '../compute/index.js';
import { below, type Random } from '../random.js';
import { averager, batchSizeFor, parameter, runEpochs, withoutDecay } from './descent.js';
import type { Learner, Schedule, Training } from './descent.js';
import type { Layer } from './network.js';

/** Examples to learn from: pages, or the means of the layer below. */
export type Examples = SparseMatrix | DenseExamples;

export interface DenseExamples {
  readonly columns: number;
  /** A row an example. */
  readonly values: Float32Array;
}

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

const countOf = (examples: Examples): number =>
  'vectors' in examples ? examples.vectors.length : examples.values.length / examples.columns;

/** Puts examples on a device, and gives the way to make a batch of those at `size` positions. */
function batchesOf(
  compute: Compute,
  examples: Examples,
  size: number,
): (positions: readonly number[]) => Matrix | SparseMatrix {
  if ('vectors' in examples)
    return (positions) => ({ ...examples, vectors: positions.map((at) => examples.vectors[at]) });
  const all = compute.matrix(countOf(examples), examples.columns, examples.values);
  const batch = compute.matrix(size, examples.columns);
  const one = Float32Array.of(1);
  const picks = Array.from({ length: all.rows }, (_, at): SparseVector => ({
    indices: Uint32Array.of(at),
    values: one,
  }));
  return (positions) => {
    const vectors = positions.map((at) => picks[at]);
    compute.multiply(batch, { vectors, columns: all.rows, weighting: { kind: 'boolean' } }, all);
    return batch;
  };
}

/** Each visible unit's mean over the examples. */
function meansOf(examples: Examples): Promise<Float32Array> {
  const count = countOf(examples);
  return withCompute('cpu', 0, (compute) => {
    const all = 'vectors' in examples ? examples : compute.matrix(count, examples.columns, examples.values);
    const means = compute.matrix(examples.columns, 1);
    compute.multiply(means, all, compute.matrix(count, 1, new Float32Array(count).fill(1 / count)), {
      transpose: 'left',
    });
    return compute.read(means);
  });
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
  const batchAt = batchesOf(compute, examples, size);
  const average = averager(compute, size);

  const weights = parameter(compute, inputs, outputs, rbm.weights);
  const visibleBiases = parameter(
    compute,
    1,
    inputs,
    means.map((mean) => rbm.visible.biasFor(mean)),
  );
  const hiddenBiases = parameter(compute, 1, outputs);
  const mu = compute.matrix(1, inputs, means);
  const shiftedMu = compute.matrix(
    1,
    inputs,
    means.map((mean) => mean + rbm.visible.shift),
  );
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
