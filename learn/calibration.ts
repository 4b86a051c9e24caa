import { minimize } from './minimize.js';

/** Turns scores s into probabilities softmax(scale · s + offsets). */
export interface Calibration {
  readonly scale: number;
  readonly offsets: readonly number[];
}

/** Where the examples are too few to say, a score of 1 against one of −1 means odds of e⁴. */
const USUAL_SCALE = 2;
const SCALE_PRIOR = 0.05;
const OFFSET_PRIOR = 0.5;

export function calibrate(scores: ArrayLike<number>, { scale, offsets }: Calibration): Float32Array {
  const probabilities = new Float32Array(scores.length);
  let highest = -Infinity;
  let sum = 0;
  for (let label = 0; label < scores.length; label++)
    highest = Math.max(highest, scale * scores[label] + offsets[label]);
  for (let label = 0; label < scores.length; label++) {
    sum += probabilities[label] = Math.exp(scale * scores[label] + offsets[label] - highest);
  }
  for (let label = 0; label < scores.length; label++) probabilities[label] /= sum;
  return probabilities;
}

/** The most likely calibration for scores of pages that the classifier was not trained on. */
export function fitCalibration(
  scores: readonly Float32Array[],
  labels: readonly number[],
  classes: number,
): Calibration {
  const start = Float64Array.of(USUAL_SCALE, ...new Array<number>(classes).fill(0));
  const [scale, ...offsets] = minimize((point, gradient) => {
    let loss = 0;
    point.forEach((value, at) => {
      const prior = at === 0 ? SCALE_PRIOR : OFFSET_PRIOR;
      loss += (prior * (value - start[at]) ** 2) / 2;
      gradient[at] += prior * (value - start[at]);
    });
    const [scale, ...offsets] = point;
    scores.forEach((row, page) => {
      const probabilities = calibrate(row, { scale, offsets });
      loss -= Math.log(probabilities[labels[page]] + 1e-30);
      probabilities.forEach((probability, label) => {
        const error = probability - Number(label === labels[page]);
        gradient[0] += error * row[label];
        gradient[1 + label] += error;
      });
    });
    return loss;
  }, start);
  return { scale, offsets };
}
