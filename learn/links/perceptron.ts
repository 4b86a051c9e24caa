/** A classifier of hashed features with two rectified hidden layers. It is small enough to learn as a crawl goes. */
import { noise, type Random } from '../random.js';

export interface Perceptron {
  /** A row for each place. */
  readonly input: Float32Array;
  /** A row for each unit of the layer below, and last the biases. */
  readonly middle: Float32Array;
  readonly output: Float32Array;
}

const PLACES = 2 ** 14;
const WIDTH = 16;

export function softmax(logs: readonly number[]): number[] {
  const highest = Math.max(...logs);
  const odds = logs.map((log) => Math.exp(log - highest));
  const sum = odds.reduce((total, value) => total + value, 0);
  return odds.map((value) => value / sum);
}

export const newPerceptron = (classes: number, random: Random): Perceptron => ({
  input: noise(PLACES * WIDTH, 0.1, random),
  middle: noise((WIDTH + 1) * WIDTH, Math.sqrt(2 / WIDTH), random),
  output: noise((WIDTH + 1) * classes, 0.1, random),
});

const rectified = (values: number[]): number[] => values.map((value) => Math.max(0, value));

function apply(weights: Float32Array, below: readonly number[]): number[] {
  const width = weights.length / (WIDTH + 1);
  const above = Array.from(weights.subarray(WIDTH * width));
  below.forEach((value, row) => {
    if (value !== 0) for (let unit = 0; unit < width; unit++) above[unit] += value * weights[row * width + unit];
  });
  return above;
}

/** Moves a layer's weights against the errors above it, and gives the errors below. */
function correct(weights: Float32Array, below: readonly number[], errors: readonly number[], rate: number): number[] {
  return [...below, 1]
    .map((value, row) => {
      let error = 0;
      for (let unit = 0; value > 0 && unit < errors.length; unit++) {
        error += errors[unit] * weights[row * errors.length + unit];
        weights[row * errors.length + unit] -= rate * errors[unit] * value;
      }
      return error;
    })
    .slice(0, WIDTH);
}

function layersOf({ input, middle, output }: Perceptron, features: readonly number[]): number[][] {
  const sums = new Array<number>(WIDTH).fill(0.1);
  const scale = 1 / Math.sqrt(features.length);
  for (const feature of features)
    for (let unit = 0; unit < WIDTH; unit++) sums[unit] += scale * input[(feature % PLACES) * WIDTH + unit];
  const first = rectified(sums);
  const second = rectified(apply(middle, first));
  return [first, second, softmax(apply(output, second))];
}

export const chancesOf = (network: Perceptron, features: readonly number[]): number[] => layersOf(network, features)[2];

/** One step of gradient descent on the cross-entropy. Each input row is seldom met, so it moves faster. */
export function teach(network: Perceptron, features: readonly number[], label: number, rate = 0.02): void {
  const [first, second, chances] = layersOf(network, features);
  const errors = chances.map((chance, at) => chance - Number(at === label));
  const below = correct(network.middle, first, correct(network.output, second, errors, rate), rate);
  const step = (10 * rate) / Math.sqrt(features.length);
  for (const feature of features)
    for (let unit = 0; unit < WIDTH; unit++) network.input[(feature % PLACES) * WIDTH + unit] -= step * below[unit];
}
