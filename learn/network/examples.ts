import type { Compute, Matrix, SparseMatrix } from '../compute/compute.js';
import { CpuCompute } from '../compute/cpu.js';
import type { Layer } from './network.js';

/** What an RBM learns from: pages, or the means of the layer below. */
export type Examples = SparseMatrix | DenseExamples;

interface DenseExamples {
  readonly columns: number;
  /** A row an example. */
  readonly values: Float32Array;
}

/** Makes a batch of the examples at these positions. It holds until the next is made. */
type Batcher = (positions: readonly number[]) => Matrix | SparseMatrix;

const ONE = Float32Array.of(1);

export const countOf = (examples: Examples): number =>
  'vectors' in examples ? examples.vectors.length : examples.values.length / examples.columns;

const matrixOf = (compute: Compute, examples: Examples): Matrix | SparseMatrix =>
  'vectors' in examples ? examples : compute.matrix(countOf(examples), examples.columns, examples.values);

const rowsAt = (matrix: SparseMatrix, positions: readonly number[]): SparseMatrix => ({
  ...matrix,
  vectors: positions.map((at) => matrix.vectors[at]),
});

/** Dense examples stay on the device, where rows of the identity matrix pick `size` of them at a time. */
export function batcher(compute: Compute, examples: Examples, size: number): Batcher {
  const all = matrixOf(compute, examples);
  if ('vectors' in all) return (positions) => rowsAt(all, positions);
  const vectors = Array.from({ length: all.rows }, (_, at) => ({ indices: Uint32Array.of(at), values: ONE }));
  const identity: SparseMatrix = { vectors, columns: all.rows, weighting: { kind: 'boolean' } };
  const batch = compute.matrix(size, all.columns);
  return (positions) => {
    compute.multiply(batch, rowsAt(identity, positions), all);
    return batch;
  };
}

/** Each column's mean over the examples. */
export function meansOf(examples: Examples): Promise<Float32Array> {
  const compute = new CpuCompute();
  const count = countOf(examples);
  const shares = compute.matrix(count, 1, new Float32Array(count).fill(1 / count));
  const means = compute.matrix(examples.columns, 1);
  compute.multiply(means, matrixOf(compute, examples), shares, { transpose: 'left' });
  return compute.read(means);
}

/** The examples as a layer passes them on. */
export async function through({ inputs, outputs, weights, biases }: Layer, examples: Examples): Promise<Examples> {
  const compute = new CpuCompute();
  const means = compute.matrix(countOf(examples), outputs);
  const options = { plus: compute.matrix(1, outputs, biases), activate: true };
  compute.multiply(means, matrixOf(compute, examples), compute.matrix(inputs, outputs, weights), options);
  return { columns: outputs, values: await compute.read(means) };
}
