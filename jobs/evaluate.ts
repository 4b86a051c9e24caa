import { availableParallelism } from 'node:os';
import { gpuIsFaster } from '../learn/compute/auto.js';
import { evaluateSplits, type Evaluation, type EvaluationPlan } from '../learn/evaluation/evaluate.js';
import type { Split } from '../learn/splits.js';
import type { TrainingPlan } from '../learn/train.js';
import { prepareOutput, writeOutput } from '../store/output-file.js';
import { checkLimits } from './settings/limits.js';
import { reportOf } from './report/page.js';
import { readSplits, type SplitOptions } from './training/splits.js';
import { inThread } from './thread.js';
import { planTraining, type TrainingOptions } from './training/plan.js';
import type { TrainingOrder } from './training/thread.js';

export interface EvaluateOptions extends TrainingOptions, SplitOptions {
  /** Training also gets each split's test pages, without their labels. */
  readonly restUnlabelled?: boolean;
  /** An HTML file to write, with the figures and their plots. */
  readonly report?: string;
  /** The most splits to train at a time: one a core unless given, up to four. The figures do not depend on it. */
  readonly threads?: number;
}

/** Each thread holds a split's pages and its models in training. */
const MOST_THREADS = 4;
/** On fewer pages than this, a thread takes about as long to start and warm up as to train. */
const PAGES_WORTH_A_THREAD = 200;

/** Threads to train the splits in, where they save time. A GPU is best left to one. */
async function trainersFor(
  splits: readonly Split[],
  plan: TrainingPlan,
  options: EvaluateOptions,
): Promise<EvaluationPlan['trainers']> {
  const { preset, select, terms, threads = Math.min(MOST_THREADS, availableParallelism()) } = options;
  const [{ train, test }] = splits;
  const pages = train.length + plan.unlabelled.length + (options.restUnlabelled ? test.length : 0);
  if (threads === 1 || splits.length === 1 || pages < PAGES_WORTH_A_THREAD) return undefined;
  if (plan.device === 'gpu' || (plan.device === 'auto' && (await gpuIsFaster(Infinity)))) return undefined;
  return {
    count: threads,
    train(examples, { head, unlabelled, seed, onProgress }) {
      const order: TrainingOrder = { examples, preset, select, terms, head, unlabelled, seed, device: 'cpu' };
      return inThread(import.meta.resolve('./training/thread.js'), order, {
        onProgress: (share) => onProgress?.(share!),
      });
    },
  };
}

/** Measures how well a model, and three simpler classifiers, label examples that they were not trained on. */
export async function evaluate(options: EvaluateOptions): Promise<Evaluation> {
  checkLimits({ threads: options.threads });
  const plan = await planTraining(options);
  if (options.report) prepareOutput(options.report);
  const { examples, splits } = await readSplits(options);
  const evaluation = await evaluateSplits(examples, splits, {
    ...plan,
    restUnlabelled: options.restUnlabelled ?? false,
    trainers: await trainersFor(splits, plan, options),
  });
  if (options.report) writeOutput(options.report, reportOf(evaluation, options.examples));
  return evaluation;
}
