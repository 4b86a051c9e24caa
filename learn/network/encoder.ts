import type { SparseVector } from '../../schemas/page.js';
import { strideOf, topRows, type Compute, type Matrix, type SparseMatrix } from '../compute/compute.js';
import { openCompute } from '../compute/index.js';
import type { Device } from '../model.js';
import { workOf, type Network } from './network.js';

export interface Encoder {
  /** The processor that it runs on, in words. */
  readonly processor: string;
  /** Each page's concepts, between −½ and ½. On the CPU, no bit of them depends on the rest of the batch. */
  encode(vectors: readonly SparseVector[]): Promise<readonly Float32Array[]>;
  close(): void;
}

/** About how many pages a crawl encodes at a time. */
const USUAL_BATCH = 64;
const NO_CONCEPTS = new Float32Array(0);

/** Puts a network's weights on a device, where they stay until the encoder is closed. */
export async function openEncoder(network: Network, device: Device): Promise<Encoder> {
  if (network.layers.length > 0) return encoderOn(await openCompute(device, USUAL_BATCH * workOf(network)), network);
  return { processor: 'none', encode: (vectors) => Promise.resolve(vectors.map(() => NO_CONCEPTS)), close() {} };
}

function encoderOn(compute: Compute, { weighting, layers }: Network): Encoder {
  const { batchRows } = compute;
  const loaded = layers.map(({ inputs, outputs, weights, biases }) => ({
    weights: compute.matrix(inputs, outputs, weights),
    biases: compute.matrix(1, outputs, biases),
    means: compute.matrix(batchRows, outputs),
  }));

  async function encodeBatch(vectors: readonly SparseVector[]): Promise<Float32Array[]> {
    let below: Matrix | SparseMatrix = { vectors, columns: layers[0].inputs, weighting };
    for (const { weights, biases, means } of loaded) {
      const above = topRows(means, vectors.length);
      compute.multiply(above, below, weights, { plus: biases, activate: true });
      below = above;
    }
    // Reading the padding too makes it one copy, and not one a page.
    const [width, stride] = [below.columns, strideOf(below)];
    const { buffer } = await compute.read({ ...(below as Matrix), columns: stride });
    return vectors.map((_, row) => new Float32Array(buffer, 4 * row * stride, width));
  }

  return {
    processor: compute.name,
    async encode(vectors) {
      // Every batch is sent before any is awaited, so a GPU works on one while the next is on its way.
      const batches = [];
      for (let first = 0; first < vectors.length; first += batchRows) {
        batches.push(encodeBatch(vectors.slice(first, first + batchRows)));
      }
      return ([] as Float32Array[]).concat(...(await Promise.all(batches)));
    },
    close: () => compute.close(),
  };
}
