import type { Page } from '../../schemas/page.js';
import { labelsOf, type LabelledPage } from '../corpus.js';
import { isWithin } from '../judge.js';
import { indexOfMax, lessonOf, withoutConcepts } from '../lesson.js';
import { judgeVectors, openModel, type Model } from '../model.js';
import { seededRandom } from '../random.js';
import { pick, type Split } from '../splits.js';
import { trainModel, type TrainingPlan } from '../train.js';
import { BASELINES } from './baselines.js';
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
import type { Answer, ReliabilityBin, Scores, Summary } from './metrics.js';

export interface EvaluationPlan extends TrainingPlan {
  /** Training also gets the test pages, without their labels. */
  readonly restUnlabelled: boolean;
}

export interface ClassResult extends Scores {
  /** A label, or a parent of nested labels, which includes them. */
  readonly label: string;
  /** CPU time to vectorize, encode and decide one of its pages. */
  readonly microseconds: number;
}

export interface LanguageResult extends Summary {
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

interface ModelAnswer extends Answer {
  readonly confidence: number;
  readonly language: string;
  readonly microseconds: number;
}

interface SplitResult {
  readonly answers: readonly ModelAnswer[];
  readonly baselines: readonly Summary[];
  readonly trainingSeconds: number;
}

const BATCH = 64;

/** Judges pages of one class in batches, as a crawl does. */
async function testClass(model: Model, pages: readonly Page[], truth: number): Promise<ModelAnswer[]> {
  const before = process.cpuUsage();
  const probabilities: Float32Array[] = [];
  for (let first = 0; first < pages.length; first += BATCH) {
    probabilities.push(
      ...(await judgeVectors(
        model,
        pages.slice(first, first + BATCH).map((page) => model.vectorize(page)),
      )),
    );
  }
  const { user, system } = process.cpuUsage(before);
  return probabilities.map((own, page) => {
    const guess = indexOfMax(own);
    return {
      truth,
      guess,
      confidence: own[guess],
      language: pages[page].language,
      microseconds: (user + system) / pages.length,
    };
  });
}

async function runSplit(
  train: readonly LabelledPage[],
  test: readonly LabelledPage[],
  plan: EvaluationPlan,
): Promise<SplitResult> {
  const unlabelled = [...plan.unlabelled, ...(plan.restUnlabelled ? test.map(({ page }) => page) : [])];
  const started = performance.now();
  const parameters = await trainModel(train, { ...plan, unlabelled });
  const trainingSeconds = (performance.now() - started) / 1000;
  const model = await openModel(parameters, plan.device);
  const { labels } = model;

  const [lesson, exam] = [train, test].map((part) =>
    lessonOf(
      part.map(({ page }) => withoutConcepts(model.vectorize(page))),
      part.map(({ label }) => labels.indexOf(label)),
      labels.length,
    ),
  );
  const baselines = Object.values(BASELINES).map((baseline) => {
    const guess = baseline(lesson, parameters.vocabulary, seededRandom(plan.seed));
    return summarize(
      exam.points.map((point, page) => ({ truth: exam.labels[page], guess: guess(point) })),
      labels.length,
    );
  });
  // A model sets itself up on its first pages, which is no part of any class's time.
  await judgeVectors(
    model,
    exam.points.slice(0, BATCH).map(({ vector }) => vector),
  );
  const answers: ModelAnswer[][] = [];
  for (const [truth, name] of labels.entries()) {
    answers.push(
      await testClass(
        model,
        test.filter(({ label }) => label === name).map(({ page }) => page),
        truth,
      ),
    );
  }
  return { answers: answers.flat(), baselines, trainingSeconds };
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

/** Trains a model and the baselines on one part of each split, which must hold every label, and tests them on the other. */
export async function evaluateSplits(
  examples: readonly LabelledPage[],
  splits: readonly Split[],
  plan: EvaluationPlan,
): Promise<Evaluation> {
  const labels = labelsOf(examples);
  const results: SplitResult[] = [];
  for (const { train, test } of splits) {
    const onProgress = (share: number): void => plan.onProgress?.((results.length + share) / splits.length);
    results.push(await runSplit(pick(examples, train), pick(examples, test), { ...plan, onProgress }));
  }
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
