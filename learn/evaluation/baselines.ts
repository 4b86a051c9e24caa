/** Simpler classifiers on a model's own vectors, which show what the model adds. */
import { fieldOf } from '../features/fields.js';
import { chiSquare, contingencies, ranking } from '../features/selection.js';
import type { Vocabulary } from '../features/vocabulary.js';
import { balanced, classSizes, indexOfMax, sum, type Lesson } from '../lesson.js';
import { LinearMachine, type Hyperplanes, type Point } from '../linear.js';
import type { Random } from '../random.js';
import { trainSvm } from '../svm.js';
import { mean } from './metrics.js';

/** Learns from a lesson without concepts, and gives the way to guess a page's class. */
export type Baseline = (lesson: Lesson, vocabulary: Vocabulary, random: Random) => (point: Point) => number;

const TOPIC_WORDS = 10;

const isWord = ({ terms }: Vocabulary, column: number): boolean => fieldOf(terms[column]) === 'words';

function highestOf(hyperplanes: Hyperplanes): (point: Point) => number {
  const machine = new LinearMachine(hyperplanes);
  return (point) => indexOfMax(machine.score(point));
}

/** The class of which a page holds the most topic words, those of highest χ². In a tie, the larger class. */
const topicWords: Baseline = (lesson, vocabulary) => {
  const countsOf = contingencies(lesson, vocabulary.terms.length);
  const words = [...vocabulary.terms.keys()].filter((column) => isWord(vocabulary, column));
  const counts = words.map(countsOf);
  const sizes = classSizes(lesson);
  const lists = sizes.map((_, label) => {
    const scores = Float64Array.from(counts, (row) => {
      const { pages, inClass, holding, both } = row[label];
      return both * pages > holding * inClass ? chiSquare(row[label]) : 0;
    });
    return new Set(
      ranking(scores)
        .slice(0, TOPIC_WORDS)
        .map((word) => words[word]),
    );
  });
  return ({ vector }) =>
    indexOfMax(
      lists.map(
        (list, label) => vector.indices.filter((column) => list.has(column)).length + sizes[label] / sum(sizes),
      ),
    );
};

/** The class whose mean word vector makes the smallest angle with a page's. */
const cosine: Baseline = ({ points, labels, classes }, vocabulary) => {
  const terms = vocabulary.terms.length;
  const weights = new Float32Array((terms + 1) * classes);
  points.forEach(({ vector }, page) =>
    vector.indices.forEach((column, at) => {
      if (isWord(vocabulary, column)) weights[column * classes + labels[page]] += vector.values[at];
    }),
  );
  const squares = new Float64Array(classes);
  weights.forEach((weight, at) => (squares[at % classes] += weight * weight));
  return highestOf({
    classes,
    terms,
    concepts: 0,
    weights: weights.map((weight, at) => weight && weight / Math.sqrt(squares[at % classes])),
  });
};

/** An SVM with C = 1 and balanced classes, on the `columns` of vectors that are scaled to a mean squared length of 1. */
export function linearSvm(lesson: Lesson, columns: Float32Array, random: Random): (point: Point) => number {
  const squaredLength = mean(
    lesson.points.map(({ vector }) =>
      vector.values.reduce((total, value, at) => total + columns[vector.indices[at]] * value ** 2, 0),
    ),
  );
  const importance = new Float32Array(columns.length + 1).map((_, at) =>
    at < columns.length ? columns[at] / (squaredLength || 1) : 1,
  );
  return highestOf(trainSvm({ ...lesson, costs: balanced(lesson).weights, importance }, random));
}

export const BASELINES: Readonly<Record<string, Baseline>> = {
  'topic words': topicWords,
  cosine,
  'linear SVM': (lesson, { terms }, random) => linearSvm(lesson, new Float32Array(terms.length).fill(1), random),
};
