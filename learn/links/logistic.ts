/** Logistic regression that learns from one example at a time, starting from a belief about each weight. */

export const sigmoid = (odds: number): number => 1 / (1 + Math.exp(-odds));

/** Finite at 0 and at 1. */
export const logit = (chance: number): number => Math.log((chance + 0.002) / (1.002 - chance));

/** Keeps the sign, and tames the size. */
export const squash = (value: number): number => Math.sign(value) * Math.log1p(Math.abs(value));

/** A Gaussian belief about the weights. */
export interface Belief {
  readonly weights: Float64Array;
  readonly covariance: Float64Array;
}

/** Without it, a run of sure predictions would leave the belief as open as it was, and each surprise would throw it far. */
const LEAST_CURVATURE = 0.03;

export function believe(weights: readonly number[], variances: readonly number[]): Belief {
  const covariance = new Float64Array(weights.length ** 2);
  variances.forEach((variance, at) => (covariance[at * (weights.length + 1)] = variance));
  return { weights: Float64Array.from(weights), covariance };
}

export function dot(weights: ArrayLike<number>, values: ArrayLike<number>, from = 0, to = values.length): number {
  let sum = 0;
  for (let at = from; at < to; at++) sum += weights[at] * values[at];
  return sum;
}

/** A step of the extended Kalman filter: with u = Cx and k = 1 / (1 + p(1 − p) xᵀu), w += k (y − p) u. */
export function revise({ weights, covariance }: Belief, values: ArrayLike<number>, outcome: number): void {
  const { length } = weights;
  const chance = sigmoid(dot(weights, values));
  const curvature = Math.max(LEAST_CURVATURE, chance * (1 - chance));
  const pull = new Float64Array(length);
  for (let row = 0; row < length; row++)
    for (let column = 0; column < length; column++) pull[row] += covariance[row * length + column] * values[column];
  const gain = 1 / (1 + curvature * dot(pull, values));
  for (let row = 0; row < length; row++) {
    weights[row] += gain * (outcome - chance) * pull[row];
    const step = curvature * gain * pull[row];
    for (let column = 0; column < length; column++) covariance[row * length + column] -= step * pull[column];
  }
}

/** Lets a little doubt back in, so that a long crawl can still change its mind. */
export function doubt({ weights: { length }, covariance }: Belief, variances: readonly number[], share: number): void {
  variances.forEach((variance, at) => (covariance[at * (length + 1)] += share * variance));
}
