// The console's choice of pages to label against a random one: npx tsx bench/models/labelling.ts DATA/wiki
// Each article's true subject stands in for a person's answer. Every model is tested on the articles that it was not given.
import { describeTopic } from '../../learn/about.js';
import { mean } from '../../learn/evaluation/metrics.js';
import { PRESETS } from '../../learn/presets.js';
import { chooseQuestions, presumedUnwanted } from '../../learn/questions.js';
import { seededRandom, shuffled } from '../../learn/random.js';
import { trainModel } from '../../learn/train.js';
import { DESCRIPTIONS } from '../wikispeedia.js';
import { readArticles, relevanceBy, scoresOf, type Article } from './articles.js';

const [CHOSEN, AT_RANDOM] = [50, [50, 150, 450, 1350]];

type Page = Article & { relevance: number; isWanted?: boolean };

async function f1After(pool: readonly Page[], subject: string): Promise<number> {
  const given = [...pool.filter(({ isWanted }) => isWanted !== undefined), ...presumedUnwanted(pool, 0.5)];
  if (!given.some(({ isWanted }) => isWanted)) return 0;
  const model = await trainModel(
    given.map(({ page, isWanted }) => ({ label: isWanted ? 'relevant' : 'other', page })),
    { recipe: PRESETS.default, head: 'svm', unlabelled: [], seed: 1, device: 'cpu' },
  );
  return (
    await scoresOf(
      model,
      pool.filter((page) => !given.includes(page)),
      subject,
    )
  )[2];
}

const articles = readArticles(process.argv[2]);
const rows: number[][] = [];
console.log(
  ['subject', 'description', `${CHOSEN} chosen`, ...AT_RANDOM.map((count) => `${count} at random`)].join('\t'),
);
for (const [subject, description] of Object.entries(DESCRIPTIONS)) {
  const described = describeTopic([description]);
  const relevance = await relevanceBy(described, articles);
  const freshPool = (): Page[] => articles.map((article, at) => ({ ...article, relevance: relevance[at] }));
  const answer = (page: Page): void => void (page.isWanted = page.subjects.includes(subject));

  const chosen = freshPool();
  for (let labels = 0; labels < CHOSEN; labels++) chooseQuestions(chosen, 0.5, 1, seededRandom(labels)).forEach(answer);
  const row = [(await scoresOf(described, articles, subject))[2], await f1After(chosen, subject)];
  for (const count of AT_RANDOM) {
    const pool = freshPool();
    shuffled(pool, seededRandom(2)).slice(0, count).forEach(answer);
    row.push(await f1After(pool, subject));
  }
  rows.push(row);
  console.log([subject, ...row.map((f1) => f1.toFixed(2))].join('\t'));
}
console.log(['mean', ...rows[0].map((_, column) => mean(rows.map((row) => row[column])).toFixed(2))].join('\t'));
