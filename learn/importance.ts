/** How much the SVM makes of each coordinate of a page: see `SvmProblem.importance`. */
import { ranking, scoreTerms, type Selection } from './features/selection.js';
import { balanced, classFrequencies, type Lesson } from './lesson.js';

/** How many pages of every class each term is taken to be in, besides those that it was seen in. */
const SMOOTHING = 1;

/** 0 for a term that is spread evenly over the classes, and 1 for one that keeps to a class: Gini's index, rescaled. */
export function purities(lesson: Lesson, terms: number): Float32Array {
  const { classes } = lesson;
  const frequencies = classFrequencies(balanced(lesson), terms);
  return new Float32Array(terms).map((_, term) => {
    let [total, squares] = [0, 0];
    for (let label = 0; label < classes; label++) {
      const frequency = frequencies[term * classes + label] + SMOOTHING;
      total += frequency;
      squares += frequency * frequency;
    }
    return Math.max(0, (classes * squares) / (total * total) - 1) / (classes - 1);
  });
}

/** The mean of a number a term, over the lesson's pages, by the terms' squared values. */
function meanOverPages({ points }: Lesson, byTerm: Float32Array): number {
  let [weighted, total] = [0, 0];
  for (const { vector } of points) {
    for (let at = 0; at < vector.indices.length; at++) {
      total += vector.values[at] ** 2;
      weighted += vector.values[at] ** 2 * byTerm[vector.indices[at]];
    }
  }
  return weighted / total;
}

/** Each term's importance, 1 on average: a share `purity` of it goes by the term's purity, and the rest is even. */
export function termImportance(lesson: Lesson, terms: number, purity: number, selection?: Selection): Float32Array {
  const pure = purities(lesson, terms);
  const mean = meanOverPages(lesson, pure);
  const importance = pure.map((value) => (mean > 0 ? 1 - purity + (purity * value) / mean : 1));
  if (selection) {
    for (const term of ranking(scoreTerms(lesson, terms, selection.selector)).slice(selection.terms))
      importance[term] = 0;
  }
  return importance;
}

/** The importance that gives the pages' concepts a mean squared length of 1. */
export function conceptImportance({ points }: Lesson): number {
  let squares = 0;
  for (const { concepts } of points) for (let at = 0; at < concepts.length; at++) squares += concepts[at] ** 2;
  return squares > 0 ? points.length / squares : 0;
}
