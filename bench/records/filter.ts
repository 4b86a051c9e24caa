/**
 * The SVM filter on the `lists` set, with every repeated region a candidate. A draw is 10 right and 10 wrong records,
 * each from another site among the tuning pages. It is tried on the sites that gave none of them.
 *
 *     tsx bench/records/filter.ts DATA [DRAWS]
 */
import { readFileSync } from 'node:fs';
import { SELECTORS } from '../../learn/features/selection.js';
import { below, seededRandom, shuffled } from '../../learn/random.js';
import { trainFilter, type FilterExample } from '../../learn/word-filter.js';
import { decodeText } from '../../page/decode.js';
import { Extractor } from '../../page/records/extractor.js';
import { Rules } from '../../page/records/rules.js';
import { treeOf } from '../../page/tree.js';
import type { WordFilter } from '../../schemas/records.js';
import { listPages, rightAmong } from './lists.js';

const DRAWS = Number(process.argv[3] ?? 10);
const pages = listPages(process.argv[2]).map((page) => ({
  ...page,
  tree: treeOf(decodeText(readFileSync(page.path))),
}));
type Page = (typeof pages)[number];

function recordsOf(page: Page, filter?: WordFilter): FilterExample[] {
  const rules = new Rules();
  const [records] = new Extractor({ allRegions: true, filter }, () => rules).extract([{ url: '', tree: page.tree }]);
  const right = rightAmong(
    records.map(({ text }) => text),
    page,
  );
  return records.map(({ text }, at) => ({ text, wanted: right[at] }));
}

const unfiltered = new Map(pages.map((page) => [page, recordsOf(page)]));

function draw(seed: number): Map<Page, FilterExample> {
  const random = seededRandom(seed);
  const examples = new Map<Page, FilterExample>();
  for (const page of shuffled(
    pages.filter(({ isHeldOut }) => !isHeldOut),
    random,
  )) {
    const some = unfiltered.get(page)!.filter(({ wanted }) => wanted === examples.size < 10);
    if (some.length > 0 && examples.size < 20) examples.set(page, some[below(some.length, random)]);
  }
  return examples;
}

const count = (records: FilterExample[], wanted: boolean): number =>
  records.filter((one) => one.wanted === wanted).length;
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const summary = (shares: number[]): string =>
  `${percent(shares.reduce((a, b) => a + b) / shares.length)}, least ${percent(Math.min(...shares))}`;

const all = [...unfiltered.values()].flat();
console.log(`With no filter: ${count(all, true)} right records, and ${count(all, false)} wrong ones.`);
const table: Record<string, Record<string, string>> = {};
for (const selector of SELECTORS) {
  const trials = Array.from({ length: DRAWS }, (_, seed) => {
    const examples = draw(seed);
    const filter = trainFilter([...examples.values()], selector);
    return pages.filter((page) => !examples.has(page)).map((page) => ({ page, kept: recordsOf(page, filter) }));
  });
  for (const [part, holds] of Object.entries({ 'held out': (page: Page) => page.isHeldOut, all: () => true })) {
    const keptShares = (wanted: boolean): number[] =>
      trials.map((trial) => {
        const tried = trial.filter(({ page }) => holds(page));
        return (
          count(
            tried.flatMap(({ kept }) => kept),
            wanted,
          ) /
          count(
            tried.flatMap(({ page }) => unfiltered.get(page)!),
            wanted,
          )
        );
      });
    table[`${selector}, ${part}`] = {
      'wrong removed': summary(keptShares(false).map((share) => 1 - share)),
      'right kept': summary(keptShares(true)),
    };
  }
}
console.table(table);
