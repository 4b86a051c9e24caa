import type { SparseVector } from '../../schemas/page.js';
import { noise } from '../random.js';
import type { Schedule, Training } from './descent.js';
import type { Network } from './network.js';
import { trainRbm, type VisibleUnits } from './rbm.js';

export interface ReplicatedSoftmaxSettings extends Schedule {
  readonly hiddenUnits: number;
  /** The number of words that every page counts as: its values are scaled to add up to this. */
  readonly pageLength: number;
  /** The standard deviation of the first weights. */
  readonly initialScale: number;
}

export const REPLICATED_SOFTMAX: ReplicatedSoftmaxSettings = {
  hiddenUnits: 128,
  pageLength: 20,
  initialScale: 0.01,
  epochs: 10,
  batchSize: 64,
  rate: 0.006,
  weightDecay: 0.01,
};

/** A page is `pageLength` draws from one softmax over the vocabulary (Salakhutdinov and Hinton). */
function softmaxUnits(pageLength: number): VisibleUnits {
  return {
    biasFor: (mean) => Math.log(mean + 1e-6),
    shift: 0,
    reconstruct(compute, visible, hidden, weights, biases) {
      compute.multiply(visible, hidden, weights, { transpose: 'right', plus: biases });
      compute.softmax(visible, pageLength);
    },
  };
}

/** Learns a one-layer network from the first `width` dimensions of unlabelled pages, whose values are not negative. */
export async function trainReplicatedSoftmax(
  vectors: readonly SparseVector[],
  width: number,
  training: Training,
  settings: ReplicatedSoftmaxSettings = REPLICATED_SOFTMAX,
): Promise<Network> {
  const { hiddenUnits, pageLength, initialScale } = settings;
  const weighting = { kind: 'scaled', sum: pageLength } as const;
  const weights = noise(width * hiddenUnits, initialScale, training.random);
  const rbm = { visible: softmaxUnits(pageLength), hiddenUnits, weights };
  return { weighting, layers: [await trainRbm(rbm, { vectors, columns: width, weighting }, settings, training)] };
}
