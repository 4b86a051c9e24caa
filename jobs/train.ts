import type { Coverage } from '../learn/model.js';
import { trainModel } from '../learn/train.js';
import { saveModel } from '../store/model-file.js';
import { prepareOutput } from '../store/output-file.js';
import { examplesFor, planTraining, type TrainingOptions } from './training/plan.js';

export interface TrainOptions extends TrainingOptions {
  /** The model file to write. */
  readonly out: string;
}

export interface TrainResult extends Coverage {
  /** How many pages it learned from, with labels and without. */
  readonly examples: number;
  readonly unlabelled: number;
}

/** Trains a model on labelled pages, and writes it to a file. */
export async function train(options: TrainOptions): Promise<TrainResult> {
  const plan = await planTraining(options);
  prepareOutput(options.out);
  const { examples, presumed } = await examplesFor(options);
  const model = await trainModel([...examples, ...presumed], plan);
  saveModel(options.out, model);
  const { labels, languages, origin } = model;
  return { labels, languages, examples: origin.examples, unlabelled: origin.unlabelled };
}
