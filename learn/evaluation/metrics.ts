import { sum } from '../lesson.js';

/** What a classifier made of a page whose class is known. */
export interface Answer {
  readonly truth: number;
  readonly guess: number;
}

export interface Scores {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
  /** How many of the pages truly belong. */
  readonly pages: number;
}

export interface Summary {
  readonly accuracy: number;
  /** The mean F1 of the classes that have pages. */
  readonly macroF1: number;
}

/** Pages whose label was given a probability within one tenth: their mean probability, and how often it was right. */
export interface ReliabilityBin {
  readonly confidence: number;
  readonly accuracy: number;
  readonly pages: number;
}

const BINS = 10;

const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);

export const mean = (numbers: readonly number[]): number => ratio(sum(numbers), numbers.length);

export function deviation(numbers: readonly number[]): number {
  const centre = mean(numbers);
  return Math.sqrt(ratio(sum(numbers.map((number) => (number - centre) ** 2)), numbers.length - 1));
}

/** A row for each true class, with a count for each guessed one. */
export function confusionOf(answers: readonly Answer[], classes: number): number[][] {
  const matrix = Array.from({ length: classes }, () => new Array<number>(classes).fill(0));
  for (const { truth, guess } of answers) matrix[truth][guess]++;
  return matrix;
}

/** How well a set of classes, taken as one, is told from the rest. */
export function scoresOf(confusion: readonly (readonly number[])[], classes: readonly number[]): Scores {
  const within = (row: readonly number[]): number => sum(classes.map((label) => row[label]));
  const found = sum(classes.map((label) => within(confusion[label])));
  const pages = sum(classes.map((label) => sum(confusion[label])));
  const guessed = sum(confusion.map(within));
  return {
    precision: ratio(found, guessed),
    recall: ratio(found, pages),
    f1: ratio(2 * found, pages + guessed),
    pages,
  };
}

export function summarize(answers: readonly Answer[], classes: number): Summary {
  const confusion = confusionOf(answers, classes);
  const tested = confusion.map((_, label) => scoresOf(confusion, [label])).filter(({ pages }) => pages > 0);
  return {
    accuracy: mean(answers.map(({ truth, guess }) => Number(truth === guess))),
    macroF1: mean(tested.map(({ f1 }) => f1)),
  };
}

export const meanSummary = (summaries: readonly Summary[]): Summary => ({
  accuracy: mean(summaries.map(({ accuracy }) => accuracy)),
  macroF1: mean(summaries.map(({ macroF1 }) => macroF1)),
});

/** The bins that hold a page, in ascending order. */
export function reliabilityOf(answers: readonly (Answer & { readonly confidence: number })[]): ReliabilityBin[] {
  return Array.from({ length: BINS }, (_, bin) => {
    const own = answers.filter(({ confidence }) => Math.min(BINS - 1, Math.floor(confidence * BINS)) === bin);
    return {
      confidence: mean(own.map(({ confidence }) => confidence)),
      accuracy: mean(own.map(({ truth, guess }) => Number(truth === guess))),
      pages: own.length,
    };
  }).filter(({ pages }) => pages > 0);
}

/** The expected calibration error: the gap between confidence and accuracy, averaged over the pages by bin. */
export const calibrationError = (bins: readonly ReliabilityBin[]): number =>
  ratio(
    sum(bins.map(({ confidence, accuracy, pages }) => pages * Math.abs(confidence - accuracy))),
    sum(bins.map(({ pages }) => pages)),
  );
