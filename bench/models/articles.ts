/** The articles of Schools Wikipedia with their subjects, and ways to train and judge on them. */
import { judgeVectors, openModel, type ModelParameters } from '../../learn/model.js';
import { seededRandom, shuffled } from '../../learn/random.js';
import { readPlainText } from '../../page/read.js';
import type { Page } from '../../schemas/page.js';
import { readWikispeedia } from '../wikispeedia.js';

export interface Article {
  readonly subjects: readonly string[];
  readonly page: Page;
}

/** Those that have a subject, in a fixed random order. */
export function readArticles(folder: string | undefined): Article[] {
  const articles = readWikispeedia(folder).filter(({ subjects }) => subjects.length > 0);
  return shuffled(articles, seededRandom(1)).map(({ subjects, text }) => ({ subjects, page: readPlainText(text) }));
}

export async function relevanceBy(parameters: ModelParameters, articles: readonly Article[]): Promise<number[]> {
  const model = await openModel(parameters, 'cpu');
  const probabilities = await judgeVectors(
    model,
    articles.map(({ page }) => model.vectorize(page)),
  );
  return probabilities.map((each) => each[model.labels.indexOf('relevant')]);
}

/** Precision, recall and F1 of a model on one subject. */
export async function scoresOf(
  parameters: ModelParameters,
  articles: readonly Article[],
  subject: string,
): Promise<number[]> {
  const isOn = ({ subjects }: Article): boolean => subjects.includes(subject);
  const relevance = await relevanceBy(parameters, articles);
  const called = articles.filter((_, at) => relevance[at] >= 0.5);
  const [found, wanted] = [called.filter(isOn).length, articles.filter(isOn).length];
  return [found / called.length, found / wanted, (2 * found) / (called.length + wanted)];
}
