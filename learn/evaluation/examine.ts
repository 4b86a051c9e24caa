/** Tests one trained model, and the baselines beside it. */
import type { Page } from '../../schemas/page.js';
import type { LabelledPage } from '../corpus.js';
import { indexOfMax, lessonOf, withoutConcepts } from '../lesson.js';
import { judgeVectors, openModel, type Model, type ModelParameters } from '../model.js';
import { seededRandom } from '../random.js';
import type { TrainingPlan } from '../train.js';
import { BASELINES } from './baselines.js';
import { summarize, type Answer, type Summary } from './metrics.js';

export interface ModelAnswer extends Answer {
  readonly confidence: number;
  readonly language: string;
  readonly microseconds: number;
}

export interface Examination {
  readonly answers: readonly ModelAnswer[];
  readonly baselines: readonly Summary[];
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

export async function examine(
  parameters: ModelParameters,
  train: readonly LabelledPage[],
  test: readonly LabelledPage[],
  plan: Pick<TrainingPlan, 'device' | 'seed'>,
): Promise<Examination> {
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
  return { answers: answers.flat(), baselines };
}
