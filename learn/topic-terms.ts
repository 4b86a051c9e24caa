/** A topic in words, for those who must ask for it: a site's search form, or a search engine. */
import { segment } from '../page/chinese.js';
import { Words } from '../page/words.js';
import type { Focus } from '../schemas/focus.js';
import type { LabelledPage } from './corpus.js';
import { isWithin } from './judge.js';
import type { ModelParameters } from './model.js';

const TERMS_KEPT = 30;
const PAGES_READ = 200;
const TEXT_READ = 4000;
const WORTH_ASKING = /^\p{L}{3,30}$|^\p{Script=Han}{2,}$/u;

function wordsIn(text: string): string[] {
  const words = new Words(segment(text.slice(0, TEXT_READ)), { segmented: true, dropStopWords: true }).all();
  return [...new Set(words)].filter((word) => WORTH_ASKING.test(word));
}

/** The share of some pages that hold each word. */
function sharesIn(examples: readonly LabelledPage[]): Map<string, number> {
  const step = Math.ceil(examples.length / PAGES_READ);
  const sample = examples.filter((_, at) => at % step === 0);
  const shares = new Map<string, number>();
  for (const { page } of sample)
    for (const word of wordsIn(`${page.title}\n${page.mainText}`))
      shares.set(word, (shares.get(word) ?? 0) + 1 / sample.length);
  return shares;
}

/** Each label's most telling words, by p log(p / q): p is a word's share of the label's pages, and q of the others'. */
export function termsByLabel(examples: readonly LabelledPage[]): Record<string, string[]> {
  const labels = [...new Set(examples.map(({ label }) => label))];
  const shares = labels.map((name) => sharesIn(examples.filter(({ label }) => label === name)));
  const totals = new Map<string, number>();
  for (const own of shares) for (const [word, share] of own) totals.set(word, (totals.get(word) ?? 0) + share);
  const best = shares.map((own) =>
    [...own]
      .map(([word, p]) => {
        const q = (totals.get(word)! - p) / Math.max(1, labels.length - 1);
        return { word, worth: p * Math.log(p / (q + 1 / PAGES_READ)) };
      })
      .filter(({ worth }) => worth > 0)
      .sort((a, b) => b.worth - a.worth)
      .slice(0, TERMS_KEPT)
      .map(({ word }) => word),
  );
  return Object.fromEntries(labels.map((label, at) => [label, best[at]]));
}

/** The best first, taking each label or description in turn. A model from before 0.2 has none. */
export function topicTerms({ origin }: Pick<ModelParameters, 'origin'>, focus: Focus): string[] {
  const { descriptions = [], terms = {} } = origin as { descriptions?: string[]; terms?: Record<string, string[]> };
  const labels = Object.keys(terms).filter((label) => focus.labels.some((topic) => isWithin(label, topic)));
  const lists = [...descriptions.map(wordsIn), ...labels.map((label) => terms[label])];
  const ranks = Array.from({ length: TERMS_KEPT }, (_, rank) => lists.flatMap((list) => list[rank] ?? []));
  return [...new Set(ranks.flat())];
}
