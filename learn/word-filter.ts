/** A binary SVM over selected words, which tells the texts that a user wants from the others. */
import type { WordFilter } from '../schemas/records.js';
import { ranking, scoreTerms, type Selector } from './features/selection.js';
import { lengthTerms, wordsOf, wordTerms, type Terms } from './filter-terms.js';
import { balanced, lessonOf, withoutConcepts, type Lesson } from './lesson.js';
import { seededRandom } from './random.js';
import { trainSvm } from './svm.js';

export interface FilterExample {
  readonly text: string;
  readonly wanted: boolean;
}

const DEFAULT_SELECTOR: Selector = 'chi-square';
/** The share of the examples' words that is selected. */
const SELECTED_SHARE = 0.5;
const [MIN_WORDS, MAX_WORDS] = [100, 2000];
const COST = 1;

function lessonFrom(texts: readonly Terms[], labels: readonly number[]): [Lesson, vocabulary: string[]] {
  const columns = new Map<string, number>();
  const columnOf = ([term]: Terms[number]): number => columns.get(term) ?? columns.set(term, columns.size).size - 1;
  const points = texts.map((terms) =>
    withoutConcepts({
      indices: Uint32Array.from(terms, columnOf),
      values: Float32Array.from(terms, ([, value]) => value),
    }),
  );
  return [balanced(lessonOf(points, labels, 2)), [...columns.keys()]];
}

/** There must be examples of both kinds. */
export function trainFilter(examples: readonly FilterExample[], selector = DEFAULT_SELECTOR): WordFilter {
  const texts = examples.map(({ text }) => wordsOf(text));
  const labels = examples.map(({ wanted }) => Number(wanted));
  const [whole, words] = lessonFrom(
    texts.map((text) => wordTerms(text, () => true)),
    labels,
  );
  const best = ranking(scoreTerms(whole, words.length, selector));
  const selected = new Set(
    best
      .slice(0, Math.min(MAX_WORDS, Math.max(MIN_WORDS, Math.ceil(words.length * SELECTED_SHARE))))
      .map((at) => words[at]),
  );

  const [lesson, terms] = lessonFrom(
    texts.map((text) => [...wordTerms(text, (word) => selected.has(word)), ...lengthTerms(text)]),
    labels,
  );
  const costs = lesson.weights.map((weight) => weight * COST);
  const importance = new Float32Array(terms.length + 1).fill(1);
  const { weights } = trainSvm({ ...lesson, costs, importance }, seededRandom(1), 0.001);
  const weightOf = (row: number): number => Number(weights[2 * row + 1].toFixed(4));
  return { weights: terms.map((term, row) => [term, weightOf(row)]), bias: weightOf(terms.length) };
}
