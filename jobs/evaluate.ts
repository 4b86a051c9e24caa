import { evaluateSplits, type Evaluation } from '../learn/evaluation/evaluate.js';
import { prepareOutput, writeOutput } from '../store/output-file.js';
import { reportOf } from './report/page.js';
import { readSplits, type SplitOptions } from './splits.js';
import { planTraining, type TrainingOptions } from './training-plan.js';

export interface EvaluateOptions extends TrainingOptions, SplitOptions {
  /** Training also gets each split's test pages, without their labels. */
  readonly restUnlabelled?: boolean;
  /** An HTML file to write, with the figures and their plots. */
  readonly report?: string;
}

/** Measures how well a model, and three simpler classifiers, label examples that they were not trained on. */
export async function evaluate(options: EvaluateOptions): Promise<Evaluation> {
  const plan = await planTraining(options);
  if (options.report) prepareOutput(options.report);
  const { examples, splits } = await readSplits(options);
  const evaluation = await evaluateSplits(examples, splits, {
    ...plan,
    restUnlabelled: options.restUnlabelled ?? false,
  });
  if (options.report) writeOutput(options.report, reportOf(evaluation, options.examples));
  return evaluation;
}
