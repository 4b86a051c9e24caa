import type { FineTuning } from './fine-tune.js';
import type { StackSettings } from './stack.js';

/** The size of the paper's vocabulary. */
export const PAPER_WORDS = 15_000;

/** 15 layers, each 10% narrower than the last, that end in 102 concepts: so the first has 446 units. */
export const PAPER_LAYERS = Array.from({ length: 15 }, (_, depth) => Math.round(446 * 0.9 ** depth));

/**
 * The paper gives no training settings. With these, the first layer does most of the learning. The others start by
 * passing their input on, and move slowly: trained faster, the upper RBMs lose most of what tells the classes apart.
 */
export const PAPER: { readonly pretraining: StackSettings; readonly fineTuning: FineTuning } = {
  pretraining: {
    first: { epochs: 6, batchSize: 64, rate: 0.002, weightDecay: 0.01 },
    initialScale: 0.01,
    upper: { epochs: 2, batchSize: 64, rate: 0.00003, weightDecay: 0.01 },
    gain: 4,
  },
  fineTuning: {
    epochs: 15,
    batchSize: 64,
    rate: 0.002,
    weightDecay: 0.01,
    dropout: 0.7,
    smoothing: 0.3,
    upperRate: 0.03,
  },
};
