/** Multinomial naive Bayes over hashed features. */
import { softmax } from './perceptron.js';

export interface NaiveBayes {
  /** For each place, its count in each class. */
  readonly counts: Float32Array;
  /** For each class: its features, and its examples. */
  readonly totals: Float32Array;
  readonly examples: Float32Array;
  /** How many places are in use. */
  readonly used: number;
}

const PLACES = 2 ** 15;
const SMOOTHING = 0.5;

export function fitNaiveBayes(
  features: readonly (readonly number[])[],
  labels: readonly number[],
  classes: number,
): NaiveBayes {
  const [counts, totals, examples] = [PLACES * classes, classes, classes].map((size) => new Float32Array(size));
  const used = new Set<number>();
  labels.forEach((label, example) => {
    examples[label]++;
    totals[label] += features[example].length;
    for (const feature of features[example]) {
      counts[(feature % PLACES) * classes + label]++;
      used.add(feature % PLACES);
    }
  });
  return { counts, totals, examples, used: used.size };
}

/** Features that no example had are passed over. */
export function classChances({ counts, totals, examples, used }: NaiveBayes, features: readonly number[]): number[] {
  const classes = examples.length;
  const logs = Array.from(examples, Math.log);
  for (const feature of features) {
    const row = counts.subarray((feature % PLACES) * classes, ((feature % PLACES) + 1) * classes);
    if (!row.some(Boolean)) continue;
    for (let label = 0; label < classes; label++)
      logs[label] += Math.log((row[label] + SMOOTHING) / (totals[label] + SMOOTHING * used));
  }
  return softmax(logs);
}
