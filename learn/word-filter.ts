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
const [MIN_WORDS, MAX_WORDS] = [100, 2000];
const COST = 1;
/** A text's length is told by which of these it reaches, so that a menu item differs from a record in any language. */
const LENGTHS = [2, 4, 8, 16, 32];
const LENGTH_VALUE = 0.4;

/** A text is taken to have so many more words, so that one word alone cannot decide it. */
const PADDING = 2;

type Terms = readonly (readonly [term: string, value: number])[];

/** Numbers say nothing of a subject. */
const wordsOf = (text: string): string[] =>
  new Words(segment(text), { segmented: true }).all().filter((word) => !/^\d/.test(word));

function wordTerms(words: readonly string[], isSelected: (word: string) => boolean): Terms {
  const selected = [...new Set(words)].filter(isSelected);
  return selected.map((word) => [word, 1 / Math.sqrt(selected.length + PADDING)]);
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

/** The SVM's score of a text, and the part of it that its words give. */
interface Score {
  readonly total: number;
  readonly ofWords: number;
  /** How many of its words the filter knows. */
  readonly known: number;
}

/** A text with several known words that give this much is on the examples' subject. */
const ON_SUBJECT = 0.35;
/** Words that give less than this speak against a record, and against a text whose length says nothing. */
const AGAINST_RECORD = -0.3;
const AGAINST_ALONE = -0.1;

const share = (scores: readonly Score[], holds: (score: Score) => boolean): number =>
  scores.filter(holds).length / scores.length;
const passes = ({ total }: Score): boolean => total >= 0;
const isOpposed = (score: Score): boolean => !passes(score) && score.ofWords < AGAINST_RECORD;
const areOnSubject = (scores: readonly Score[]): boolean =>
  share(scores, ({ ofWords, known }) => ofWords >= ON_SUBJECT && known > 2) > 1 / 2;

/**
 * What a filter makes of regions, records and fields. A few examples know few words. So where a page shows none of their
 * subject, what its structure marks as data is dropped only for words that speak against it.
 */
export class Sieve {
  readonly #weights: ReadonlyMap<string, number>;

  constructor(private readonly filter: WordFilter) {
    this.#weights = new Map(filter.weights);
  }

  /** For each of a page's regions, given by some of its records. `isMain` marks those that structure alone would choose. */
  wantsRegions(regions: readonly { readonly texts: readonly string[]; readonly isMain: boolean }[]): boolean[] {
    const scored = regions.map(({ texts }) => texts.map((text) => this.#score(text)));
    const isSure = scored.some((scores) => share(scores, passes) > 1 / 2 && areOnSubject(scores));
    return scored.map(
      (scores, at) =>
        share(scores, passes) >= 1 / 3 || (!isSure && regions[at].isMain && share(scores, isOpposed) < 1 / 2),
    );
  }

  /** For each record of a wanted region. */
  wantsRecords(texts: readonly string[]): boolean[] {
    const scores = texts.map((text) => this.#score(text));
    const passing = scores.filter(passes);
    return scores.map(
      passing.length >= scores.length / 3 && areOnSubject(passing) ? passes : (score) => !isOpposed(score),
    );
  }

  /** A page is long, whatever it holds, so only its words count. */
  wantsPage(text: string): boolean {
    return this.#score(text).ofWords >= AGAINST_ALONE;
  }

  /** A field is short, whatever it holds, so only its words count. */
  wantsField(values: readonly string[]): boolean {
    return (
      share(
        values.map((value) => this.#score(value)),
        ({ ofWords }) => ofWords < AGAINST_ALONE,
      ) < 0.8
    );
  }

  #score(text: string): Score {
    const words = wordsOf(text);
    const terms = wordTerms(words, (word) => this.#weights.has(word));
    const ofWords = this.#weigh(terms);
    return { total: this.filter.bias + ofWords + this.#weigh(lengthTerms(words)), ofWords, known: terms.length };
  }

  #weigh(terms: Terms): number {
    return sum(terms.map(([term, value]) => value * (this.#weights.get(term) ?? 0)));
  }
}
