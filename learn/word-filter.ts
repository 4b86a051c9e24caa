/** A binary SVM over selected words, which tells the texts that a user wants from the others. */
import { segment } from '../page/chinese.js';
import { Words } from '../page/words.js';
import type { WordFilter } from '../schemas/records.js';
import { ranking, scoreTerms, type Selector } from './features/selection.js';
import { balanced, lessonOf, sum, withoutConcepts, type Lesson } from './lesson.js';
import { seededRandom } from './random.js';
import { trainSvm } from './svm.js';

export interface FilterExample {
  readonly text: string;
  readonly wanted: boolean;
}

export const DEFAULT_SELECTOR: Selector = 'chi-square';
/** The share of the examples' words that is selected. */
const SELECTED_SHARE = 0.5;
const MAX_WORDS = 2000;
const COST = 1;
/** A text's length is told by which of these it reaches, so that a menu item differs from a record in any language. */
const LENGTHS = [2, 4, 8, 16, 32];
const LENGTH_VALUE = 0.4;

type Terms = readonly (readonly [term: string, value: number])[];

/** Numbers say nothing of a subject. */
const wordsOf = (text: string): string[] =>
  new Words(segment(text), { segmented: true }).all().filter((word) => !/^\d/.test(word));

function wordTerms(words: readonly string[], isSelected: (word: string) => boolean): Terms {
  const selected = [...new Set(words)].filter(isSelected);
  return selected.map((word) => [word, 1 / Math.sqrt(selected.length)]);
}

const lengthTerms = (words: readonly string[]): Terms =>
  LENGTHS.filter((length) => words.length >= length).map((length) => [`${length}+ words`, LENGTH_VALUE]);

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
    best.slice(0, Math.min(MAX_WORDS, Math.ceil(words.length * SELECTED_SHARE))).map((at) => words[at]),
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

/** A record of a wanted region gets this much benefit of the doubt. */
const RECORD_MARGIN = 0.25;
/** A field is dropped if the words of this share of its values count this much against it. */
const FIELD_SHARE = 0.8;
const FIELD_MARGIN = 0.1;

/** What a filter makes of regions, records and fields. */
export class Sieve {
  readonly #weights: ReadonlyMap<string, number>;

  constructor(private readonly filter: WordFilter) {
    this.#weights = new Map(filter.weights);
  }

  /** By some of its records. */
  wantsRegion(texts: readonly string[]): boolean {
    return texts.filter((text) => this.#score(text) >= 0).length >= texts.length / 3;
  }

  wantsRecord(text: string): boolean {
    return this.#score(text) >= -RECORD_MARGIN;
  }

  /** A field is short, and may have no word of any example. So only its words can speak against it. */
  wantsField(values: readonly string[]): boolean {
    return (
      values.filter((value) => this.#evidence(wordsOf(value)) < -FIELD_MARGIN).length < FIELD_SHARE * values.length
    );
  }

  #score(text: string): number {
    const words = wordsOf(text);
    return this.filter.bias + this.#evidence(words) + this.#weigh(lengthTerms(words));
  }

  #evidence(words: readonly string[]): number {
    return this.#weigh(wordTerms(words, (word) => this.#weights.has(word)));
  }

  #weigh(terms: Terms): number {
    return sum(terms.map(([term, value]) => value * (this.#weights.get(term) ?? 0)));
  }
}
