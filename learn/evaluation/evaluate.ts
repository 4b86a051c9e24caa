import { labelsOf, type LabelledPage } from '../corpus.js';
import { isWithin } from '../judge.js';
import { pick, type Split } from '../splits.js';
import { trainModel, type TrainingPlan } from '../train.js';
import { BASELINES } from './baselines.js';
import { examine, type Examination, type ModelAnswer } from './examine.js';
import {
  calibrationError,
  confusionOf,
  deviation,
  mean,
  meanSummary,
  reliabilityOf,
  scoresOf,
  summarize,
} from './metrics.js';
import type { ReliabilityBin, Scores, Summary } from './metrics.js';

export interface EvaluationPlan extends TrainingPlan {
  /** Training also gets the test pages, without their labels. */
  readonly restUnlabelled: boolean;
  /** Stands in for `trainModel`, and is given this many splits at a time. */
  readonly trainers?: { readonly count: number; readonly train: typeof trainModel };
}

interface ClassResult extends Scores {
  /** A label, or a parent of nested labels, which includes them. */
  readonly label: string;
  /** CPU time to vectorize, encode and decide one of its pages. */
  readonly microseconds: number;
}

interface LanguageResult extends Summary {
  readonly language: string;
  readonly pages: number;
  /** For each label that has pages in the language. */
  readonly recall: Readonly<Record<string, number>>;
}

/** Accuracy, macro-F1, calibration error and training time are means over the splits. The rest pools their test pages. */
export interface Evaluation extends Summary {
  readonly preset: string;
  readonly examples: number;
  /** How many of the examples the first split trains on. */
  readonly trainedOn: number;
  readonly accuracyDeviation: number;
  readonly calibrationError: number;
  readonly trainingSeconds: number;
  readonly splits: readonly Summary[];
  readonly baselines: readonly (Summary & { readonly name: string })[];
  readonly labels: readonly string[];
  readonly classes: readonly ClassResult[];
  readonly languages: readonly LanguageResult[];
  /** A row for each true label, with a count for each label given. */
  readonly confusion: readonly (readonly number[])[];
  readonly reliability: readonly ReliabilityBin[];
}

/** Each label, and each parent of nested ones. */
function topicsOf(labels: readonly string[]): string[] {
  const paths = labels.map((label) => label.split('/'));
  return [...new Set(paths.flatMap((path) => path.map((_, depth) => path.slice(0, depth + 1).join('/'))))];
}

function byClass(answers: readonly ModelAnswer[], labels: readonly string[]): ClassResult[] {
  const confusion = confusionOf(answers, labels.length);
  return topicsOf(labels).map((topic) => {
    const members = [...labels.keys()].filter((label) => isWithin(labels[label], topic));
    const times = answers.filter(({ truth }) => members.includes(truth)).map(({ microseconds }) => microseconds);
    return { label: topic, ...scoresOf(confusion, members), microseconds: mean(times) };
  });
}

function byLanguage(answers: readonly ModelAnswer[], labels: readonly string[]): LanguageResult[] {
  const results = [...new Set(answers.map(({ language }) => language))].map((language) => {
    const own = answers.filter((answer) => answer.language === language);
    const confusion = confusionOf(own, labels.length);
    const recall = labels.flatMap((name, label) => {
      const { recall, pages } = scoresOf(confusion, [label]);
      return pages > 0 ? [[name, recall] as const] : [];
    });
    return { language, pages: own.length, ...summarize(own, labels.length), recall: Object.fromEntries(recall) };
  });
  return results.sort((a, b) => b.pages - a.pages);
}

type SplitResult = Examination & { readonly trainingSeconds: number };

/** Models are tested while none is being trained, so that the process's CPU time is the test's own. */
async function runSplits(
  examples: readonly LabelledPage[],
  splits: readonly Split[],
  plan: EvaluationPlan,
): Promise<SplitResult[]> {
  const { count, train: trainOn } = plan.trainers ?? { count: 1, train: trainModel };
  const shares = splits.map(() => 0);
  const results: SplitResult[] = [];
  while (results.length < splits.length) {
    const round = splits.slice(results.length, results.length + count).map(async (split, at) => {
      const [train, test] = [pick(examples, split.train), pick(examples, split.test)];
      const unlabelled = [...plan.unlabelled, ...(plan.restUnlabelled ? test.map(({ page }) => page) : [])];
      const onProgress = (share: number): void => {
        shares[results.length + at] = share;
        plan.onProgress?.(mean(shares));
      };
      const started = performance.now();
      const model = await trainOn(train, { ...plan, unlabelled, onProgress });
      onProgress(1);
      return { model, train, test, trainingSeconds: (performance.now() - started) / 1000 };
    });
    for (const { model, train, test, trainingSeconds } of await Promise.all(round))
      results.push({ ...(await examine(model, train, test, plan)), trainingSeconds });
  }
  return results;
}

/** Trains a model and the baselines on one part of each split, which must hold every label, and tests them on the other. */
export async function evaluateSplits(
  examples: readonly LabelledPage[],
  splits: readonly Split[],
  plan: EvaluationPlan,
): Promise<Evaluation> {
  const labels = labelsOf(examples);
  const results = await runSplits(examples, splits, plan);
  const summaries = results.map(({ answers }) => summarize(answers, labels.length));
  const answers = results.flatMap((result) => result.answers);
  return {
    preset: plan.recipe.name,
    examples: examples.length,
    trainedOn: splits[0].train.length,
    ...meanSummary(summaries),
    accuracyDeviation: deviation(summaries.map(({ accuracy }) => accuracy)),
    calibrationError: mean(results.map((result) => calibrationError(reliabilityOf(result.answers)))),
    trainingSeconds: mean(results.map(({ trainingSeconds }) => trainingSeconds)),
    splits: summaries,
    baselines: Object.keys(BASELINES).map((name, at) => ({
      name,
      ...meanSummary(results.map(({ baselines }) => baselines[at])),
    })),
    labels,
    classes: byClass(answers, labels),
    languages: byLanguage(answers, labels),
    confusion: confusionOf(answers, labels.length),
    reliability: reliabilityOf(answers),
  };
}
