import { below, noise, seededRandom } from '../../learn/random.js';

export const WORDS = 120;
export const CLASSES = 3;

/** Pages of which each has words of its own class's third of the vocabulary, among as many of any class. */
export function labelledPages(count, seed) {
  const random = seededRandom(seed);
  const labels = Array.from({ length: count }, (_, page) => page % CLASSES);
  const third = WORDS / CLASSES;
  const vectors = labels.map((label) => {
    const words = Array.from({ length: 30 }, (_, at) =>
      at % 2 ? below(WORDS, random) : label * third + below(third, random),
    );
    const indices = Uint32Array.from(new Set(words));
    return { indices, values: Float32Array.from(indices, () => 0.5 + random()) };
  });
  return { vectors, labels };
}

export function randomNetwork(widths, weighting = { kind: 'boolean' }) {
  const random = seededRandom(1);
  const layers = widths.slice(1).map((outputs, depth) => {
    const inputs = widths[depth];
    return {
      inputs,
      outputs,
      weights: noise(inputs * outputs, 3 / Math.sqrt(inputs), random),
      biases: noise(outputs, 0.3, random),
    };
  });
  return { weighting, layers };
}

export const training = (seed, device = 'cpu') => ({ random: seededRandom(seed), device });

const schedule = { epochs: 20, batchSize: 16, rate: 0.02, weightDecay: 0.01 };
export const STACK = { first: schedule, initialScale: 0.01, upper: schedule, gain: 4 };
export const SOFTMAX = { ...schedule, hiddenUnits: 12, pageLength: 20, initialScale: 0.01 };
export const TUNING = { ...schedule, dropout: 0.2, smoothing: 0.1, upperRate: 0.5 };
