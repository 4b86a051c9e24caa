// One subject of Schools Wikipedia against the rest, as a crawl meets it: npx tsx bench/models/subjects.ts DATA/wiki
import { describeTopic } from '../../learn/about.js';
import { mean } from '../../learn/evaluation/metrics.js';
import type { ModelParameters } from '../../learn/model.js';
import { PRESETS } from '../../learn/presets.js';
import { trainModel } from '../../learn/train.js';
import { DESCRIPTIONS } from '../wikispeedia.js';
import { readArticles, scoresOf, type Article } from './articles.js';

const [RELEVANT, OTHER, UNLABELLED] = [20, 200, 1500];

const articles = readArticles(process.argv[2]);

const results = new Map<string, number[][]>();
for (const [subject, description] of Object.entries(DESCRIPTIONS)) {
  const isOn = ({ subjects }: Article): boolean => subjects.includes(subject);
  const relevant = articles.filter(isOn).slice(0, RELEVANT);
  const examples = [...relevant, ...articles.filter((article) => !isOn(article)).slice(0, OTHER)];
  const rest = articles.filter((article) => !examples.includes(article));
  const [unlabelled, test] = [rest.slice(0, UNLABELLED), rest.slice(UNLABELLED)];
  const train = (labelled: Article[], others: Article[]): Promise<ModelParameters> =>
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
  for (const [way, parameters] of Object.entries(ways))
    results.set(way, [...(results.get(way) ?? []), await scoresOf(parameters, test, subject)]);
}
for (const [way, rows] of results) {
  const [precision, recall, f1] = [0, 1, 2].map((column) => mean(rows.map((row) => row[column])).toFixed(2));
  console.log(`${way}: precision ${precision}, recall ${recall}, F1 ${f1}`);
}
