import type { SparseVector } from '../schemas/page.js';
import { FIELDS, type FeatureSettings } from './features/fields.js';
import type { VocabularySettings } from './features/vocabulary.js';
import {
  fineTune,
  PAPER,
  PAPER_LAYERS,
  PAPER_WORDS,
  pretrainStack,
  REPLICATED_SOFTMAX,
  trainReplicatedSoftmax,
  type FineTuning,
  type Network,
  type Training,
} from './network/index.js';
import type { SvmSettings } from './svm-trainer.js';

/** A way to make a model. */
export interface Recipe {
  readonly name: string;
  readonly features: Omit<FeatureSettings, 'chinese'>;
  readonly vocabulary: VocabularySettings;
  /** Learns a network from the first `visible` columns of the pages, without their labels. */
  readonly pretrain: (vectors: readonly SparseVector[], visible: number, training: Training) => Promise<Network>;
  readonly fineTune: (
    network: Network,
    vectors: readonly SparseVector[],
    labels: readonly number[],
    training: Training,
  ) => Promise<Network>;
  /** Cross-validation stops after the fold in which this many examples have been held out. */
  readonly heldOut: number;
  readonly svm: SvmSettings;
  readonly selfTrainingRounds: number;
}

/** Pre-training reads about this many pages: a few pages many times, or many pages a few times. */
const PRETRAINING = { readings: 25_000, mostEpochs: 20 };

/** Any longer, and the concepts of the examples give their labels away, so that the SVM trusts them too much. */
const GENTLE_TUNING: FineTuning = {
  epochs: 4,
  batchSize: 64,
  rate: 0.002,
  weightDecay: 0.01,
  dropout: 0.5,
  smoothing: 0.1,
  upperRate: 1,
};

const DEFAULT: Recipe = {
  name: 'default',
  features: {
    fields: {
      words: 0.7,
      characters: 0.55,
      headings: 0.15,
      opening: 0.25,
      introduction: 0.3,
      closing: 0.2,
      anchors: 0.25,
      headline: 0.3,
      punctuation: 0.35,
      shape: 0.15,
      'address words': 0.2,
      'address letters': 0.2,
      'address name': 0.2,
      'address shape': 0.3,
    },
    textLength: 6000,
    dropStopWords: false,
    frequency: 'logarithmic',
  },
  vocabulary: { size: 100_000, visible: 8000 },
  pretrain(vectors, visible, training) {
    const epochs = Math.min(PRETRAINING.mostEpochs, Math.ceil(PRETRAINING.readings / vectors.length));
    return trainReplicatedSoftmax(vectors, visible, training, { ...REPLICATED_SOFTMAX, epochs });
  },
  fineTune: (network, vectors, labels, training) => fineTune(network, vectors, labels, training, GENTLE_TUNING),
  heldOut: 3000,
  svm: { cost: 2, purity: 0.7, emphasis: { concepts: 0.1 }, corrections: 3 },
  selfTrainingRounds: 8,
};

const AS_PUBLISHED: Recipe = {
  name: 'paper',
  features: { fields: { words: 1 }, textLength: 30_000, dropStopWords: false, frequency: 'boolean' },
  vocabulary: { size: PAPER_WORDS, visible: PAPER_WORDS },
  pretrain: (vectors, visible, training) =>
    pretrainStack(vectors, [visible, ...PAPER_LAYERS], training, PAPER.pretraining),
  fineTune: (network, vectors, labels, training) => fineTune(network, vectors, labels, training, PAPER.fineTuning),
  heldOut: 300,
  svm: { cost: 1, purity: 0, emphasis: Object.fromEntries(FIELDS.map((field) => [field, 0])), corrections: 0 },
  selfTrainingRounds: 8,
};

export const PRESETS = { default: DEFAULT, paper: AS_PUBLISHED };
export type Preset = keyof typeof PRESETS;
