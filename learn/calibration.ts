import { minimize } from './minimize.js';

/** Turns scores s into probabilities softmax(scale · s + offsets). */
export interface Calibration {
  readonly scale: number;
  readonly offsets: readonly number[];
}

/** A Gaussian belief about a coefficient, which decides where the examples are too few to. */
export interface Prior {
  readonly mean: number;
  readonly deviation: number;
}

/** A score of 1 against one of −1 usually means odds of about e⁶. */
export const SCALE_PRIOR: Prior = { mean: 3, deviation: 1.5 };
const OFFSET_PRIOR: Prior = { mean: 0, deviation: 0.7 };

/** Replaces logits with their probabilities. */
function softmax(logits: Float32Array | Float64Array): void {
  let [highest, sum] = [-Infinity, 0];
  for (let at = 0; at < logits.length; at++) highest = Math.max(highest, logits[at]);
  for (let at = 0; at < logits.length; at++) sum += logits[at] = Math.exp(logits[at] - highest);
  for (let at = 0; at < logits.length; at++) logits[at] /= sum;
}

export function calibrate(scores: Float32Array, { scale, offsets }: Calibration): Float32Array {
  const probabilities = new Float32Array(scores.length);
  for (let label = 0; label < scores.length; label++) probabilities[label] = scale * scores[label] + offsets[label];
  softmax(probabilities);
  return probabilities;
}

/** Scores of a page that the classifier was not trained on: one or more rows, each with a score for every class. */
export interface HeldOut {
  readonly scores: Float32Array;
  readonly label: number;
}

/** The most probable scales, one a row, and offsets in p(label) = softmax(Σᵣ scaleᵣ · rowᵣ + offsets). */
export function fitScales(
  pages: readonly HeldOut[],
  classes: number,
  scalePriors: readonly Prior[],
): { scales: number[]; offsets: number[] } {
  const rows = scalePriors.length;
  const priors = [...scalePriors, ...new Array<Prior>(classes).fill(OFFSET_PRIOR)];
  const errors = new Float64Array(classes);
  const best = minimize(
    (point, gradient) => {
      let loss = 0;
      priors.forEach(({ mean, deviation }, at) => {
        loss += ((point[at] - mean) / deviation) ** 2 / 2;
        gradient[at] += (point[at] - mean) / deviation ** 2;
      });
      for (const { scores, label } of pages) {
        for (let other = 0; other < classes; other++) {
          errors[other] = point[rows + other];
          for (let row = 0; row < rows; row++) errors[other] += point[row] * scores[row * classes + other];
        }
        softmax(errors);
        loss -= Math.log(errors[label]--);
        for (let other = 0; other < classes; other++) {
          gradient[rows + other] += errors[other];
          for (let row = 0; row < rows; row++) gradient[row] += errors[other] * scores[row * classes + other];
        }
      }
      return loss;
    },
    Float64Array.from(priors, ({ mean }) => mean),
  );
  return { scales: [...best.subarray(0, rows)], offsets: [...best.subarray(rows)] };
}

export function fitCalibration(pages: readonly HeldOut[], classes: number): Calibration {
  const { scales, offsets } = fitScales(pages, classes, [SCALE_PRIOR]);
  return { scale: scales[0], offsets };
}
