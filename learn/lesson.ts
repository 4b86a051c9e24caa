import type { SparseVector } from '../schemas/page.js';
import type { Point } from './linear.js';

/** Encoded pages with their classes, which count from 0. */
export interface Lesson {
  readonly points: readonly Point[];
  readonly labels: readonly number[];
  /** 1 for an example, and less for a page whose label is a guess. */
  readonly weights: readonly number[];
  readonly classes: number;
}

/** A lesson, and pages that were kept out of it and of the network that encoded both. */
export interface Trial {
  readonly lesson: Lesson;
  readonly heldOut: Lesson;
}

export const withoutConcepts = (vector: SparseVector): Point => ({ vector, concepts: new Float32Array(0) });

export const lessonOf = (points: readonly Point[], labels: readonly number[], classes: number): Lesson => ({
  points,
  labels,
  weights: labels.map(() => 1),
  classes,
});

export const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

/** Where the greatest value first is. */
export function indexOfMax(values: ArrayLike<number>): number {
  let best = 0;
  for (let at = 1; at < values.length; at++) if (values[at] > values[best]) best = at;
  return best;
}

/** The total weight of each class's pages. */
export function classSizes({ labels, weights, classes }: Omit<Lesson, 'points'>): number[] {
  const sizes = new Array<number>(classes).fill(0);
  labels.forEach((label, page) => (sizes[label] += weights[page]));
  return sizes;
}

/** The same lesson with weights of the same total, shared evenly among the classes however few a class's pages. */
export function balanced(lesson: Lesson): Lesson {
  const sizes = classSizes(lesson);
  const share = sum(sizes) / lesson.classes;
  return { ...lesson, weights: lesson.weights.map((weight, page) => (weight * share) / sizes[lesson.labels[page]]) };
}

/** For each term, a row with the weight of each class's pages that hold it. */
export function classFrequencies({ points, labels, weights, classes }: Lesson, terms: number): Float32Array {
  const frequencies = new Float32Array(terms * classes);
  points.forEach(({ vector: { indices } }, page) => {
    for (let at = 0; at < indices.length; at++) frequencies[indices[at] * classes + labels[page]] += weights[page];
  });
  return frequencies;
}
