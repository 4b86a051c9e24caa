import { classSizes, indexOfMax, sum, type Lesson } from './lesson.js';
import { LinearMachine, type Hyperplanes, type Point } from './linear.js';

/** A label for the unlabelled page at a position. */
export interface Guess {
  readonly page: number;
  readonly label: number;
}

export const SELF_TRAINING = { rounds: 8, weight: 0.15, surest: 0.9, other: 1 };

export function withGuesses(lesson: Lesson, unlabelled: readonly Point[], guesses: readonly Guess[]): Lesson {
  if (guesses.length === 0) return lesson;
  return {
    points: [...lesson.points, ...guesses.map(({ page }) => unlabelled[page])],
    labels: [...lesson.labels, ...guesses.map(({ label }) => label)],
    weights: [...lesson.weights, ...guesses.map(() => SELF_TRAINING.weight)],
    classes: lesson.classes,
  };
}

/** For each class, the pages that score highest in it, by falling lead over their second class. */
function candidates(hyperplanes: Hyperplanes, pages: readonly Point[]): Guess[][] {
  const machine = new LinearMachine(hyperplanes);
  const guesses = pages.map((point, page) => {
    const scores = machine.score(point);
    const label = indexOfMax(scores);
    const [best, second] = scores.toSorted().reverse();
    return { page, label, lead: best - second };
  });
  guesses.sort((a, b) => b.lead - a.lead);
  return Array.from({ length: hyperplanes.classes }, (_, label) => guesses.filter((guess) => guess.label === label));
}

/**
 * Labels more of the pages in each round, with an SVM that has learned from the last round's labels. No class takes a
 * larger share of the pages than it has of the examples, or the one that is ahead would swallow its neighbours. The
 * `catchAll` class may, since most of the web belongs to it.
 */
export function selfTrain(
  lesson: Lesson,
  unlabelled: readonly Point[],
  fit: (lesson: Lesson) => Hyperplanes,
  catchAll: number,
): Guess[] {
  const { rounds, surest } = SELF_TRAINING;
  const sizes = classSizes(lesson);
  const quotas = sizes.map((size) => (unlabelled.length * size) / sum(sizes));
  let guesses: Guess[] = [];
  for (let round = 1; round <= rounds && unlabelled.length > 0; round++) {
    guesses = candidates(fit(withGuesses(lesson, unlabelled, guesses)), unlabelled).flatMap((pages, label) => {
      const quota = label === catchAll && SELF_TRAINING.other ? Math.max(quotas[label], pages.length) : quotas[label];
      return pages.slice(0, Math.min((quota * round) / rounds, pages.length * surest));
    });
  }
  return guesses;
}
