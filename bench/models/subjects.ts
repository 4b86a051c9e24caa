// One subject of Schools Wikipedia against the rest, as a crawl meets it: npx tsx bench/models/subjects.ts WIKISPEEDIA
// The folder holds categories.tsv and plaintext_articles/.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeTopic } from '../../learn/about.js';
import { mean } from '../../learn/evaluation/metrics.js';
import { judgeVectors, openModel, type ModelParameters } from '../../learn/model.js';
import { PRESETS } from '../../learn/presets.js';
import { seededRandom, shuffled } from '../../learn/random.js';
import { trainModel } from '../../learn/train.js';
import { readPlainText } from '../../page/read.js';

const DESCRIPTIONS = {
  Birds: 'birds: their species, nests, feathers and migration',
  Chemistry: 'chemistry: chemical elements, compounds and reactions',
  Space_Astronomy: 'astronomy and space: planets, moons, stars, galaxies and orbits',
  Health_and_medicine: 'health and medicine: diseases, symptoms, infections and treatment',
};
const [RELEVANT, OTHER, UNLABELLED] = [20, 200, 1500];

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Name the folder of the Wikispeedia data.');

const subjectsOf = new Map<string, string[]>();
for (const line of readFileSync(join(folder, 'categories.tsv'), 'utf8').split('\n')) {
  const [name, path] = line.split('\t');
  if (path && !name.startsWith('#')) subjectsOf.set(name, [...(subjectsOf.get(name) ?? []), ...path.trim().split('.')]);
}
const articles = shuffled(subjectsOf, seededRandom(1)).map(([name, subjects]) => {
  const text = readFileSync(join(folder, 'plaintext_articles', `${name}.txt`), 'utf8');
  // The banner names the article's subject.
  const body = text.replace(/^[^]*?Related subjects:[^]*?\n\n/, '').replace(/Related subjects:[^]*?\n\n/g, '');
  return { subjects, page: readPlainText(body) };
});
type Articles = typeof articles;

const results = new Map<string, number[][]>();
for (const [subject, description] of Object.entries(DESCRIPTIONS)) {
  const isOn = ({ subjects }: Articles[number]): boolean => subjects.includes(subject);
  const relevant = articles.filter(isOn).slice(0, RELEVANT);
  const examples = [...relevant, ...articles.filter((article) => !isOn(article)).slice(0, OTHER)];
  const rest = articles.filter((article) => !examples.includes(article));
  const [unlabelled, test] = [rest.slice(0, UNLABELLED), rest.slice(UNLABELLED)];
  const train = (labelled: Articles, others: Articles): Promise<ModelParameters> =>
    trainModel(
      labelled.map((article) => ({ label: isOn(article) ? 'relevant' : 'other', page: article.page })),
      { recipe: PRESETS.default, head: 'svm', unlabelled: others.map(({ page }) => page), seed: 1, device: 'cpu' },
    );
  const ways = {
    'a description': describeTopic([description]),
    'relevant and other examples': await train(examples, []),
    'those and unlabelled pages': await train(examples, unlabelled),
    'relevant examples and unlabelled pages': await train(relevant, unlabelled),
  };
  for (const [way, parameters] of Object.entries(ways)) {
    const model = await openModel(parameters, 'cpu');
    const probabilities = await judgeVectors(
      model,
      test.map(({ page }) => model.vectorize(page)),
    );
    const called = test.filter((_, at) => probabilities[at][model.labels.indexOf('relevant')] >= 0.5);
    const [found, wanted] = [called.filter(isOn).length, test.filter(isOn).length];
    results.set(way, [
      ...(results.get(way) ?? []),
      [found / called.length, found / wanted, (2 * found) / (called.length + wanted)],
    ]);
  }
}
for (const [way, rows] of results) {
  const [precision, recall, f1] = [0, 1, 2].map((column) => mean(rows.map((row) => row[column])).toFixed(2));
  console.log(`${way}: precision ${precision}, recall ${recall}, F1 ${f1}`);
}
