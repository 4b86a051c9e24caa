import { lessonOf, type Lesson } from './lesson.js';
import { LinearMachine, type Hyperplanes, type Point } from './linear.js';
import type { Random } from './random.js';
import { pick, stratifiedFolds } from './splits.js';

const FOLDS = 5;
/** From the top of the ranking, in multiples of the number of hidden positives: where the sure and the doubtful end. */
const SURE = 0.5;
const DOUBTFUL = 1.5;

/**
 * Sorts unlabelled pages, by position, into those that are surely like the positive examples and those that surely are
 * not. An SVM learns the examples against all the unlabelled pages, and scores each page while it is held out. Half of
 * the hidden positives should score above the examples' median, which tells how many there are.
 */
export function sortUnlabelled(
  positives: readonly Point[],
  unlabelled: readonly Point[],
  fit: (lesson: Lesson) => Hyperplanes,
  random: Random,
): { alike: number[]; unlike: number[] } {
  const points = [...unlabelled, ...positives];
  const labels = points.map((_, at) => Number(at >= unlabelled.length));
  const scores = new Float32Array(points.length);
  for (const { train, test } of stratifiedFolds(labels, FOLDS, random)) {
    const machine = new LinearMachine(fit(lessonOf(pick(points, train), pick(labels, train), 2)));
    for (const at of test) scores[at] = machine.score(points[at])[1];
  }
  const median = scores.slice(unlabelled.length).sort()[positives.length >> 1];
  const ranked = [...unlabelled.keys()].sort((a, b) => scores[b] - scores[a]);
  const hidden = 2 * ranked.filter((at) => scores[at] > median).length;
  // However many positives seem hidden, the least likely fifth of the pages stands for the others.
  const firstUnlike = Math.floor(Math.min(hidden * DOUBTFUL, ranked.length * 0.8));
  return { alike: ranked.slice(0, Math.min(hidden * SURE, firstUnlike)), unlike: ranked.slice(firstUnlike) };
}
