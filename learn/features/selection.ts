/** Ways to rank terms by what they tell of the classes, as Yang and Pedersen compare them. */
import { classFrequencies, classSizes, sum, type Lesson } from '../lesson.js';

/** Pages counted four ways: all of them, those in a class, those that hold a term, and those that are both. */
export interface Contingency {
  readonly pages: number;
  readonly inClass: number;
  readonly holding: number;
  readonly both: number;
}

/** P(a, b) · ln(P(a, b) / (P(a) P(b))), from counts. */
const information = (joint: number, a: number, b: number, pages: number): number =>
  joint > 0 ? (joint / pages) * Math.log((joint * pages) / (a * b)) : 0;

export function chiSquare({ pages, inClass, holding, both }: Contingency): number {
  const margins = holding * (pages - holding) * inClass * (pages - inClass);
  return margins > 0 ? (pages * (both * pages - holding * inClass) ** 2) / margins : 0;
}

/** A term's score, from its counts against each class. */
const SCORES = {
  'document-frequency': (classes) => classes[0].holding,
  'information-gain': (classes) =>
    sum(
      classes.map(
        ({ pages, inClass, holding, both }) =>
          information(both, holding, inClass, pages) + information(inClass - both, pages - holding, inClass, pages),
      ),
    ),
  'chi-square': (classes) => Math.max(...classes.map(chiSquare)),
  'mutual-information': (classes) =>
    Math.max(
      ...classes.map(({ pages, inClass, holding, both }) =>
        both > 0 ? Math.log((both * pages) / (holding * inClass)) : 0,
      ),
    ),
} satisfies Record<string, (classes: readonly Contingency[]) => number>;

export type Selector = keyof typeof SCORES;
export const SELECTORS = Object.keys(SCORES) as Selector[];

/** The `terms` best terms by a selector. */
export interface Selection {
  readonly selector: Selector;
  readonly terms: number;
}

/** Makes the function that gives a term's counts against each class. */
export function contingencies(lesson: Lesson, terms: number): (term: number) => Contingency[] {
  const frequencies = classFrequencies(lesson, terms);
  const sizes = classSizes(lesson);
  const pages = sum(sizes);
  return (term) => {
    const row = sizes.map((_, label) => frequencies[term * sizes.length + label]);
    const holding = sum(row);
    return sizes.map((inClass, label) => ({ pages, inClass, holding, both: row[label] }));
  };
}

export function scoreTerms(lesson: Lesson, terms: number, selector: Selector): Float64Array {
  const countsOf = contingencies(lesson, terms);
  return new Float64Array(terms).map((_, term) => SCORES[selector](countsOf(term)));
}

/** The columns from the highest score to the lowest. Ties keep the vocabulary's order, in which common terms lead. */
export const ranking = (scores: Float64Array): number[] => [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
