/** Record F1 on the `lists` set, through the library's `extract`.   tsx bench/records/accuracy.ts DATA */
import { extract } from 'dowser';
import { listPages, rightAmong } from './lists.js';

const pages = listPages(process.argv[2]);
const found: string[][] = [];
for await (const result of extract({ inputs: pages.map(({ path }) => path) }))
  found.push('records' in result ? result.records.map(({ text }) => text) : []);

const counts = pages.map((page, at) => {
  const [right, rightInPart] = [false, true].map(
    (inPart) => rightAmong(found[at], page, inPart).filter(Boolean).length,
  );
  return { isHeldOut: page.isHeldOut, right, rightInPart, given: found[at].length, truth: page.truth.length };
});

function scores(some: typeof counts) {
  const total = (key: 'right' | 'rightInPart' | 'given' | 'truth'): number =>
    some.reduce((sum, page) => sum + page[key], 0);
  const ratio = (part: number, whole: number): number => Number((part / whole).toFixed(3));
  return {
    pages: some.length,
    precision: ratio(total('right'), total('given')),
    recall: ratio(total('right'), total('truth')),
    F1: ratio(2 * total('right'), total('given') + total('truth')),
    'F1, where some lines may match': ratio(2 * total('rightInPart'), total('given') + total('truth')),
  };
}

console.table({
  tuning: scores(counts.filter(({ isHeldOut }) => !isHeldOut)),
  'held out': scores(counts.filter(({ isHeldOut }) => isHeldOut)),
  all: scores(counts),
});
