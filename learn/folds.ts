import type { SparseVector } from '../schemas/page.js';
import { lessonOf, type Trial } from './lesson.js';
import type { Point } from './linear.js';
import type { Device } from './model.js';
import { openEncoder, phase, type Network, type Training } from './network/index.js';
import type { Recipe } from './presets.js';
import { pick, stratifiedFolds } from './splits.js';

/** Pages' vectors, with a class for each of the first `labels.length`. */
export interface Material {
  readonly names: readonly string[];
  readonly vectors: readonly SparseVector[];
  readonly labels: readonly number[];
}

/** The pages as one fine-tuned network encodes them. */
export interface Fold extends Trial {
  readonly network: Network;
  readonly unlabelled: readonly Point[];
}

const FOLDS = 5;

async function encodeAll(network: Network, vectors: readonly SparseVector[], device: Device): Promise<Point[]> {
  const encoder = await openEncoder(network, device);
  try {
    return (await encoder.encode(vectors)).map((concepts, page) => ({ vector: vectors[page], concepts }));
  } finally {
    encoder.close();
  }
}

/** Fine-tunes the network on all the examples, and again for each fold without the examples that it holds out. */
export async function makeFolds(
  pretrained: Network,
  { names, vectors, labels }: Material,
  recipe: Recipe,
  training: Training,
): Promise<Fold[]> {
  const needed = Math.ceil((recipe.heldOut * FOLDS) / labels.length);
  const splits = [
    { train: [...labels.keys()], test: [] },
    ...stratifiedFolds(labels, FOLDS, training.random).slice(0, needed),
  ];
  const folds: Fold[] = [];
  for (const [done, { train, test }] of splits.entries()) {
    const part = phase(training, done / splits.length, (done + 1) / splits.length);
    const network = await recipe.fineTune(pretrained, pick(vectors, train), pick(labels, train), part);
    const points = await encodeAll(network, vectors, training.device);
    const [lesson, heldOut] = [train, test].map((pages) =>
      lessonOf(pick(points, pages), pick(labels, pages), names.length),
    );
    folds.push({ network, lesson, heldOut, unlabelled: points.slice(labels.length) });
  }
  return folds;
}
