import type { SparseVector } from '../../schemas/page.js';
import type { AdamStep, Compute, Matrix, Parameter, SparseMatrix } from '../compute/compute.js';
import { withCompute } from '../compute/index.js';
import { noise, type Random } from '../random.js';
import { averager, batchSizeFor, parameter, runEpochs, withoutDecay, type Schedule, type Training } from './descent.js';
import { workOf, type Layer, type Network } from './network.js';

export interface FineTuning extends Schedule {
  /** The chance that a word is hidden from the network, each time that its page is seen. */
  readonly dropout: number;
  /** The share of each target that is spread evenly over all the classes. */
  readonly smoothing: number;
  /** The learning rate of the layers between the first and the output, as a share of `rate`. */
  readonly upperRate: number;
}

interface LayerInTraining {
  readonly weights: Parameter;
  readonly biases: Parameter;
  readonly means: Matrix;
  readonly errors: Matrix;
}

/** Layers on a device, of which the last is read as a softmax over the classes. */
export class Backpropagation {
  readonly layers: readonly LayerInTraining[];
  readonly #compute: Compute;
  readonly #average: Matrix;

  constructor(compute: Compute, layers: readonly Layer[], batchSize: number) {
    this.#compute = compute;
    this.#average = averager(compute, batchSize);
    this.layers = layers.map(({ inputs, outputs, weights, biases }) => ({
      weights: parameter(compute, inputs, outputs, weights),
      biases: parameter(compute, 1, outputs, biases),
      means: compute.matrix(batchSize, outputs),
      errors: compute.matrix(batchSize, outputs),
    }));
  }

  /** Sets every gradient to that of the batch's mean cross-entropy. `targets` has each page's class probabilities. */
  differentiate(batch: SparseMatrix, targets: Float32Array): void {
    const [compute, layers] = [this.#compute, this.layers];
    const inputOf = (depth: number): Matrix | SparseMatrix => (depth === 0 ? batch : layers[depth - 1].means);
    const top = layers.length - 1;
    compute.write(layers[top].means, targets);
    layers.forEach(({ weights, biases, means, errors }, depth) => {
      const activate = depth < top;
      compute.multiply(activate ? means : errors, inputOf(depth), weights.value, { plus: biases.value, activate });
    });
    compute.softmax(layers[top].errors, 1);
    compute.subtract(layers[top].errors, layers[top].means);
    for (let depth = top; depth >= 0; depth--) {
      const { weights, biases, means, errors } = layers[depth];
      if (depth < top) {
        compute.multiply(errors, layers[depth + 1].errors, layers[depth + 1].weights.value, { transpose: 'right' });
        compute.backpropagate(errors, means);
      }
      compute.multiply(weights.gradient, inputOf(depth), errors, { transpose: 'left', scale: 1 / errors.rows });
      compute.multiply(biases.gradient, this.#average, errors);
    }
  }

  descend(step: AdamStep, upperRate: number): void {
    const upperStep = { ...step, rate: step.rate * upperRate, shrink: 1 - (1 - step.shrink) * upperRate };
    this.layers.forEach(({ weights, biases }, depth) => {
      const own = depth === 0 || depth === this.layers.length - 1 ? step : upperStep;
      this.#compute.descend(weights, own);
      this.#compute.descend(biases, withoutDecay(own));
    });
  }
}

/** Copies of the pages, from which each word is missing with the given chance. They share two arrays. */
function dropWords(pages: readonly SparseVector[], chance: number, random: Random): SparseVector[] {
  const most = pages.reduce((count, page) => count + page.indices.length, 0);
  const [keptIndices, keptValues] = [new Uint32Array(most), new Float32Array(most)];
  let end = 0;
  return pages.map(({ indices, values }) => {
    const start = end;
    for (let entry = 0; entry < indices.length; entry++) {
      keptIndices[end] = indices[entry];
      keptValues[end] = values[entry];
      end += Math.floor(random() + 1 - chance);
    }
    return { indices: keptIndices.subarray(start, end), values: keptValues.subarray(start, end) };
  });
}

const scaleWeights = (layer: Layer, factor: number): Layer =>
  factor === 1 ? layer : { ...layer, weights: layer.weights.map((weight) => weight * factor) };

/**
 * Trains a network further by back-propagation from a softmax output, which is then thrown away. `labels` gives each
 * page's class, counted from 0.
 */
export function fineTune(
  network: Network,
  vectors: readonly SparseVector[],
  labels: ArrayLike<number>,
  training: Training,
  settings: FineTuning,
): Promise<Network> {
  const { dropout, smoothing, upperRate } = settings;
  const { weighting, layers } = network;
  const { random } = training;
  const classes = Array.from(labels).reduce((most, label) => Math.max(most, label + 1), 1);
  const concepts = layers[layers.length - 1].outputs;
  const output = {
    inputs: concepts,
    outputs: classes,
    weights: noise(concepts * classes, 1 / Math.sqrt(concepts), random),
    biases: new Float32Array(classes),
  };
  // The words that are left must weigh as much as a whole page. A scaled weighting sees to that by itself.
  const boost = weighting.kind === 'boolean' ? 1 / (1 - dropout) : 1;
  const size = batchSizeFor(vectors.length, settings);

  return withCompute(training.device, 3 * size * workOf(network), async (compute) => {
    const net = new Backpropagation(compute, [scaleWeights(layers[0], boost), ...layers.slice(1), output], size);
    const learn = (positions: readonly number[], step: AdamStep): void => {
      const targets = new Float32Array(size * classes).fill(smoothing / classes);
      positions.forEach((at, row) => (targets[row * classes + labels[at]] += 1 - smoothing));
      const pages = dropWords(
        positions.map((at) => vectors[at]),
        dropout,
        random,
      );
      net.differentiate({ vectors: pages, columns: layers[0].inputs, weighting }, targets);
      net.descend(step, upperRate);
    };
    await runEpochs(compute, { learn }, vectors.length, settings, training);

    const [first, ...upper] = await Promise.all(
      layers.map(async (layer, depth) => ({
        ...layer,
        weights: await compute.read(net.layers[depth].weights.value),
        biases: await compute.read(net.layers[depth].biases.value),
      })),
    );
    return { weighting, layers: [scaleWeights(first, 1 / boost), ...upper] };
  });
}
