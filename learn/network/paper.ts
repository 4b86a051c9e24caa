import type { SparseVector } from '../../schemas/page.js';
import { phase, type Training } from './descent.js';
import { fineTune, type FineTuning } from './fine-tune.js';
import type { Network } from './network.js';
import { pretrainStack, type StackSettings } from './stack.js';

/** The size of the paper's vocabulary. */
export const PAPER_WORDS = 15_000;

/** 15 layers, each 10% narrower than the last, that end in 102 concepts: so the first has 446 units. */
export const PAPER_LAYERS = Array.from({ length: 15 }, (_, depth) => Math.round(446 * 0.9 ** depth));

export interface PaperSettings {
  readonly pretraining: StackSettings;
  readonly fineTuning: FineTuning;
}

export const PAPER: PaperSettings = {
  pretraining: {
    first: { epochs: 3, batchSize: 64, rate: 0.001, weightDecay: 0.01 },
    initialScale: 0.01,
    upper: { epochs: 2, batchSize: 64, rate: 0.0003, weightDecay: 0.01 },
    gain: 4,
  },
  fineTuning: {
    epochs: 15,
    batchSize: 64,
    rate: 0.003,
    weightDecay: 0.01,
    dropout: 0.5,
    smoothing: 0.1,
    upperRate: 0.1,
  },
};

/**
 * The paper's deep belief network on the first `width` dimensions of the pages, read as Boolean words: pre-trained as a
 * stack of RBMs, then fine-tuned. `labels` gives each page's class, counted from 0.
 */
export async function trainPaperNetwork(
  vectors: readonly SparseVector[],
  labels: ArrayLike<number>,
  width: number,
  training: Training,
  { pretraining, fineTuning }: PaperSettings = PAPER,
): Promise<Network> {
  const pretrained = await pretrainStack(vectors, [width, ...PAPER_LAYERS], phase(training, 0, 0.5), pretraining);
  return fineTune(pretrained, vectors, labels, phase(training, 0.5, 1), fineTuning);
}
