import { classSizes, indexOfMax, sum, type Lesson } from './lesson.js';
import { LinearMachine, type Hyperplanes, type Point } from './linear.js';

/** A label for the unlabelled page at a position. */
export interface Guess {
  readonly page: number;
  readonly label: number;
}

/** What a guess weighs, beside an example's 1. */
const GUESS_WEIGHT = 0.15;
/** The least sure of the pages that a class wins are never given its label. */
const SUREST = 0.9;
/** A subject fades into the rest of the web, so its class may take only this share of the pages that it first wins. */
const CORE = 0.5;

export function withGuesses(lesson: Lesson, unlabelled: readonly Point[], guesses: readonly Guess[]): Lesson {
  if (guesses.length === 0) return lesson;
  return {
    points: [...lesson.points, ...guesses.map(({ page }) => unlabelled[page])],
    labels: [...lesson.labels, ...guesses.map(({ label }) => label)],
    weights: [...lesson.weights, ...guesses.map(() => GUESS_WEIGHT)],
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
 * The most pages that each class may take: no more than it won at first, nor a larger share than it has of the
 * examples. Without a limit, the class that is ahead swallows its neighbours.
 */
function quotasFor(lesson: Lesson, won: readonly number[], catchAll: number | undefined): number[] {
  const sizes = classSizes(lesson);
  return won.map((pages, label) => {
    if (label === catchAll) return pages;
    return Math.min((sum(won) * sizes[label]) / sum(sizes), catchAll === undefined ? pages : pages * CORE);
  });
}

/**
 * Labels more of the pages in each round, with an SVM that has learned from the last round's labels. `catchAll` is the
 * class of the pages that are on none of the subjects, if there is one.
 */
export function selfTrain(
  lesson: Lesson,
  unlabelled: readonly Point[],
  fit: (lesson: Lesson) => Hyperplanes,
  { rounds, catchAll }: { readonly rounds: number; readonly catchAll?: number },
): Guess[] {
  let guesses: Guess[] = [];
  let quotas: number[] | undefined;
  for (let round = 1; round <= rounds && unlabelled.length > 0; round++) {
    const won = candidates(fit(withGuesses(lesson, unlabelled, guesses)), unlabelled);
    quotas ??= quotasFor(
      lesson,
      won.map((pages) => pages.length),
      catchAll,
    );
    guesses = quotas.flatMap((quota, label) =>
      won[label].slice(0, Math.min((quota * round) / rounds, won[label].length * SUREST)),
    );
  }
  return guesses;
}
