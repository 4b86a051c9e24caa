import type { WordFilter } from '../schemas/records.js';
import { lengthTerms, wordsOf, wordTerms, type Terms } from './filter-terms.js';
import { sum } from './lesson.js';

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
