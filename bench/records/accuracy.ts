/** Record F1 on the `lists` set, through the library's `extract`.   tsx bench/records/accuracy.ts DATA */
import { extract } from '../../dist/jobs/extract.js';
import { listPages, rightAmong } from './lists.js';

const pages = listPages(process.argv[2]);
const counts: { isHeldOut: boolean; right: number; found: number; truth: number }[] = [];
for await (const result of extract({ inputs: pages.map(({ path }) => path) })) {
  const page = pages[counts.length];
  const texts = 'records' in result ? result.records.map(({ text }) => text) : [];
  const right = rightAmong(texts, page).filter(Boolean).length;
  counts.push({ isHeldOut: page.isHeldOut, right, found: texts.length, truth: page.truth.length });
}

function scores(some: typeof counts) {
  const [right, found, truth] = (['right', 'found', 'truth'] as const).map((key) =>
    some.reduce((sum, page) => sum + page[key], 0),
  );
  const meanF1 = some.reduce((sum, page) => sum + (2 * page.right) / (page.found + page.truth), 0) / some.length;
  const [precision, recall, f1, ofPages] = [right / found, right / truth, (2 * right) / (found + truth), meanF1].map(
    (value) => Number(value.toFixed(3)),
  );
  return { pages: some.length, precision, recall, F1: f1, "mean of pages' F1": ofPages };
}

console.table({
  tuning: scores(counts.filter(({ isHeldOut }) => !isHeldOut)),
  'held out': scores(counts.filter(({ isHeldOut }) => isHeldOut)),
  all: scores(counts),
});
