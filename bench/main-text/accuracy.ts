// The main text, author and date against both sets' labels: npx tsx bench/main-text/accuracy.ts FOLDER
import { useWeights } from '../../page/main-text/judge.js';
import { readHtml } from '../../page/read.js';
import { learn } from './learn.js';
import { lessonOf } from './lessons.js';
import { printBylines, printScores, type Answer } from './scores.js';
import { isHeldOut, partOf, readSets, type Sample } from './sets.js';

const FOLDS = 5;

const pages = readSets(process.argv[2]);
const read = (page: Sample) => readHtml(page.html, page.url);
const answer = (page: Sample): Answer => [page, read(page).mainText];

printScores('The weights that ship, on the pages that they were learned from', pages.map(answer));

const lessons = pages.flatMap((page) => lessonOf(page) ?? []);
function testOn(isTested: (page: Sample) => boolean): Answer[] {
  useWeights(learn(lessons.filter(({ page }) => !isTested(page))));
  return pages.filter(isTested).map(answer);
}

printScores('Held-out sites, learning from the rest', testOn(isHeldOut));
printBylines(pages.filter(isHeldOut).map((page) => [page, read(page)]));
printScores(
  `Every site, learning from the other ${FOLDS - 1} parts in ${FOLDS}`,
  Array.from({ length: FOLDS }, (_, fold) => testOn((page) => partOf(page, FOLDS, 'folds') === fold)).flat(),
);
