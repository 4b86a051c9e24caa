/** The articles of Schools Wikipedia with their subjects, and ways to train and judge on them. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { judgeVectors, openModel, type ModelParameters } from '../../learn/model.js';
import { seededRandom, shuffled } from '../../learn/random.js';
import { readPlainText } from '../../page/read.js';
import type { Page } from '../../schemas/page.js';

export const DESCRIPTIONS = {
  Birds: 'birds: their species, nests, feathers and migration',
  Chemistry: 'chemistry: chemical elements, compounds and reactions',
  Space_Astronomy: 'astronomy and space: planets, moons, stars, galaxies and orbits',
  Health_and_medicine: 'health and medicine: diseases, symptoms, infections and treatment',
};

export interface Article {
  readonly subjects: readonly string[];
  readonly page: Page;
}

/** In a fixed random order. The folder holds categories.tsv and plaintext_articles/. */
export function readArticles(folder: string | undefined): Article[] {
  if (!folder) throw new Error('Name the folder of the Wikispeedia data.');
  const subjectsOf = new Map<string, string[]>();
  for (const line of readFileSync(join(folder, 'categories.tsv'), 'utf8').split('\n')) {
    const [name, path] = line.split('\t');
    if (path && !name.startsWith('#'))
      subjectsOf.set(name, [...(subjectsOf.get(name) ?? []), ...path.trim().split('.')]);
  }
  return shuffled(subjectsOf, seededRandom(1)).map(([name, subjects]) => {
    const text = readFileSync(join(folder, 'plaintext_articles', `${name}.txt`), 'utf8');
    // The banner names the article's subject.
    const body = text.replace(/^[^]*?Related subjects:[^]*?\n\n/, '').replace(/Related subjects:[^]*?\n\n/g, '');
    return { subjects, page: readPlainText(body) };
  });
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
