import assert from 'node:assert/strict';
import { ranking, scoreTerms } from '../../learn/features/selection.js';
import { purities } from '../../learn/importance.js';
import { lessonOf, withoutConcepts } from '../../learn/lesson.js';

// Term 0 is on every page, 1 on all of the first class, 2 on three of it and one of the second, and 3 on one page.
const PAGES = [[0, 1, 2, 3], [0, 1, 2], [0, 1, 2], [0, 1], [0, 2], [0], [0], [0]];
const lesson = lessonOf(
  PAGES.map((terms) =>
    withoutConcepts({ indices: Uint32Array.from(terms), values: Float32Array.from(terms, () => 1) }),
  ),
  [0, 0, 0, 0, 1, 1, 1, 1],
  2,
);
const rounded = (numbers) => Array.from(numbers, (number) => Number(number.toFixed(4)));
const entropy = (p) => -p * Math.log(p) - (1 - p) * Math.log(1 - p);

describe('feature selection', () => {
  const expected = {
    'document-frequency': [8, 4, 4, 1],
    'information-gain': [0, Math.LN2, Math.LN2 - entropy(3 / 4), Math.LN2 - (7 / 8) * entropy(3 / 7)],
    'chi-square': [0, 8, 2, 8 / 7],
    'mutual-information': [0, Math.LN2, Math.log(1.5), Math.LN2],
  };
  for (const [selector, scores] of Object.entries(expected)) {
    it(`scores terms by ${selector}`, () =>
      assert.deepEqual(rounded(scoreTerms(lesson, 4, selector)), rounded(scores)));
  }

  it('breaks a tie in favour of the earlier term', () => {
    assert.deepEqual(ranking(scoreTerms(lesson, 4, 'mutual-information')), [1, 3, 2, 0]);
  });

  it('calls a term purer the more pages show that it keeps to a class', () => {
    assert.deepEqual(rounded(purities(lesson, 4)), rounded([0, 4 / 9, 1 / 9, 1 / 9]));
  });
});
