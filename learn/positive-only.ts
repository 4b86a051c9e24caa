import { CATCH_ALL } from '../schemas/focus.js';
import type { SparseVector } from '../schemas/page.js';
import type { Corpus } from './corpus.js';
import type { Material } from './folds.js';
import { lessonOf, withoutConcepts } from './lesson.js';
import { LinearMachine } from './linear.js';
import type { Random } from './random.js';
import { pick, stratifiedFolds } from './splits.js';
import { GROUPS, type SvmTrainer } from './svm-trainer.js';

const FOLDS = 5;
/** From the top of the ranking, in multiples of the number of hidden positives: where the sure and the doubtful end. */
const SURE = 0.5;
const DOUBTFUL = 1.5;

/** Each page's score, while it is held out, by an SVM that tells the pages labelled 1 from those labelled 0. */
function heldOutScores(
  vectors: readonly SparseVector[],
  labels: readonly number[],
  svm: SvmTrainer,
  random: Random,
): Float32Array {
  const points = vectors.map(withoutConcepts);
  const even = GROUPS.map(() => 1);
  const scores = new Float32Array(points.length);
  for (const { train, test } of stratifiedFolds(labels, FOLDS, random)) {
    const machine = new LinearMachine(svm.fit(lessonOf(pick(points, train), pick(labels, train), 2), even));
    for (const at of test) scores[at] = machine.score(points[at])[1];
  }
  return scores;
}

/**
 * Makes a second class, and more of the first, out of the unlabelled pages. The examples are learned against all of
 * them. Half of the positives that they hide should score above the examples' median, which tells how many there are.
 */
export function fromPositives(
  name: string,
  { examples, unlabelled }: Corpus,
  svm: SvmTrainer,
  random: Random,
): Material {
  const isExample = [...unlabelled.map(() => 0), ...examples.map(() => 1)];
  const scores = heldOutScores([...unlabelled, ...examples], isExample, svm, random);
  const median = scores.slice(unlabelled.length).sort()[examples.length >> 1];
  const ranked = [...unlabelled.keys()].sort((a, b) => scores[b] - scores[a]);
  const hidden = 2 * ranked.filter((at) => scores[at] > median).length;
  // However many positives seem hidden, the least likely fifth of the pages stands for the others.
  const firstOther = Math.floor(Math.min(hidden * DOUBTFUL, ranked.length * 0.8));
  const positives = [...examples, ...pick(unlabelled, ranked.slice(0, Math.min(hidden * SURE, firstOther)))];
  const others = pick(unlabelled, ranked.slice(firstOther));
  return {
    names: [name, CATCH_ALL],
    vectors: [...positives, ...others],
    labels: [...positives.map(() => 0), ...others.map(() => 1)],
  };
}
