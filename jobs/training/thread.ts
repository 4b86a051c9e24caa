/** The thread that trains one of an evaluation's models. */
import { workerData } from 'node:worker_threads';
import type { LabelledPage } from '../../learn/corpus.js';
import { trainModel, type TrainingPlan } from '../../learn/train.js';
import { runForParent } from '../thread.js';
import { recipeFor, type RecipeOptions } from './plan.js';

/** A recipe holds functions, so it is made again from its options. */
export interface TrainingOrder extends Omit<TrainingPlan, 'recipe' | 'onProgress'>, RecipeOptions {
  readonly examples: readonly LabelledPage[];
}

const order = workerData as TrainingOrder;
await runForParent(({ onProgress }) => trainModel(order.examples, { ...order, recipe: recipeFor(order), onProgress }));
