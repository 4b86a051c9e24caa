import type { SparseVector } from '../../schemas/page.js';
import { sum } from '../lesson.js';
import { noise, type Random } from '../random.js';
import { phase, type Schedule, type Training } from './descent.js';
import { through, type Examples } from './examples.js';
import type { Layer, Network } from './network.js';
import { trainRbm, type Rbm, type VisibleUnits } from './rbm.js';

export interface StackSettings {
  /** The schedule of the first RBM, which reads the words. */
  readonly first: Schedule;
  /** The standard deviation of its first weights. */
  readonly initialScale: number;
  readonly upper: Schedule;
  /** What each upper layer's first weights stretch their input by. At 4, it undoes the sigmoid's slope of ¼. */
  readonly gain: number;
}

/** Units that are either `off` or `off` + 1. */
export function binaryUnits(off: number): VisibleUnits {
  return {
    biasFor: (mean) => Math.log((mean - off + 1e-4) / (1 - (mean - off) + 1e-4)),
    shift: -0.5 - off,
    reconstruct(compute, visible, hidden, weights, biases) {
      compute.multiply(visible, hidden, weights, { transpose: 'right', plus: biases, activate: true });
    },
  };
}

/**
 * Random weights whose columns are orthogonal and of length `gain`, by Gram and Schmidt. A product of many such matrices
 * keeps every direction alike, where a product of plain random ones keeps a few (Saxe, McClelland and Ganguli).
 */
export function orthogonalWeights(inputs: number, outputs: number, gain: number, random: Random): Float32Array {
  const columns: Float32Array[] = [];
  for (let output = 0; output < outputs; output++) {
    const column = noise(inputs, 1, random);
    for (const earlier of columns) {
      let overlap = 0;
      for (let input = 0; input < inputs; input++) overlap += column[input] * earlier[input];
      for (let input = 0; input < inputs; input++) column[input] -= overlap * earlier[input];
    }
    const length = Math.hypot(...column);
    columns.push(column.map((weight) => weight / length));
  }
  return new Float32Array(inputs * outputs).map((_, at) => gain * columns[at % outputs][Math.floor(at / outputs)]);
}

/** The RBM that reads the words, at depth 0, or the hidden units of the one below. */
function untrainedRbm(depth: number, widths: readonly number[], settings: StackSettings, random: Random): Rbm {
  const [inputs, hiddenUnits] = widths.slice(depth);
  return depth === 0
    ? { visible: binaryUnits(0), hiddenUnits, weights: noise(inputs * hiddenUnits, settings.initialScale, random) }
    : {
        visible: binaryUnits(-0.5),
        hiddenUnits,
        weights: orthogonalWeights(inputs, hiddenUnits, settings.gain, random),
      };
}

/**
 * Greedy layer-wise pre-training on Boolean words: each binary RBM learns from the hidden means of the one below.
 * `widths` is the vocabulary's size and then each layer's, none wider than the layer before it.
 */
export async function pretrainStack(
  vectors: readonly SparseVector[],
  widths: readonly number[],
  training: Training,
  settings: StackSettings,
): Promise<Network> {
  const weighting = { kind: 'boolean' } as const;
  const costs = widths.slice(1).map((outputs, depth) => outputs * widths[depth]);
  const shareBelow = (depth: number): number => sum(costs.slice(0, depth)) / sum(costs);
  const layers: Layer[] = [];
  let examples: Examples = { vectors, columns: widths[0], weighting };
  for (const depth of costs.keys()) {
    const rbm = untrainedRbm(depth, widths, settings, training.random);
    const schedule = depth === 0 ? settings.first : settings.upper;
    layers.push(await trainRbm(rbm, examples, schedule, phase(training, shareBelow(depth), shareBelow(depth + 1))));
    examples = await through(layers[depth], examples);
  }
  return { weighting, layers };
}
