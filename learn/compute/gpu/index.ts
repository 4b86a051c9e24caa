import { ADAM_MEMORY, copyRows, isSparse, strideOf } from '../compute.js';
import type { AdamStep, Compute, Matrix, Parameter, ProductOptions, SparseMatrix } from '../compute.js';
import { denseProduct } from './dense-product.js';
import { connectGpu, type Gpu } from './device.js';
import type { Kernels } from './kernels.js';
import { Queue } from './queue.js';
import { sparseProduct, spread } from './sparse-product.js';
import type { Kernel } from './translate.js';

/** How many threads share the sum over one row of a softmax. */
const LANES = 64;

export const openGpu = async (): Promise<GpuCompute> => new GpuCompute(await connectGpu());

/** WebGPU. A matrix's handle is the place of its buffer in a list. */
export class GpuCompute implements Compute {
  readonly name: string;
  readonly isSoftware: boolean;
  readonly batchRows = 2048;
  readonly #kernels: Kernels;
  readonly #queue: Queue;
  readonly #buffers: GPUBuffer[] = [];
  /** A gpu.js kernel cannot write what it reads. It writes to the matrix's spare buffer, and the two change places. */
  readonly #spares: GPUBuffer[] = [];
  readonly #scratch = new Map<string, Matrix>();

  constructor(gpu: Gpu) {
    this.name = gpu.name;
    this.isSoftware = gpu.isSoftware;
    this.#kernels = gpu.kernels;
    this.#queue = new Queue(gpu);
  }

  matrix(rows: number, columns: number, values?: Float32Array): Matrix {
    // The product works on blocks of up to 8 rows.
    const buffer = this.#queue.buffer(Math.ceil(rows / 8) * 8 * strideOf({ columns }) * 4);
    const matrix = { rows, columns, handle: this.#buffers.push(buffer) - 1 };
    if (values) this.write(matrix, values);
    return matrix;
  }

  write(matrix: Matrix, values: Float32Array): void {
    const stride = strideOf(matrix);
    const padded = copyRows(matrix, [values, matrix.columns], [new Float32Array(matrix.rows * stride), stride]);
    this.#queue.write(this.#bufferOf(matrix), padded);
  }

  async read(matrix: Matrix): Promise<Float32Array> {
    const { rows, columns } = matrix;
    const stride = strideOf(matrix);
    const padded = await this.#queue.read(this.#bufferOf(matrix), rows * stride);
    return stride === columns
      ? padded
      : copyRows(matrix, [padded, stride], [new Float32Array(rows * columns), columns]);
  }

  multiply(result: Matrix, left: Matrix | SparseMatrix, right: Matrix, options: ProductOptions = {}): void {
    const queue = this.#queue;
    if (isSparse(left) && options.transpose) {
      const dense = this.#scratchOf(left.vectors.length, left.columns);
      queue.launch(spread(dense, left, queue.reserve), [queue.wordsBuffer, this.#bufferOf(dense)]);
      left = dense;
    }
    // Every binding needs a buffer, even one that is not read.
    const biases = options.plus && options.plus.handle !== result.handle ? options.plus : right;
    const buffers = [this.#bufferOf(right), this.#bufferOf(biases), this.#bufferOf(result)];
    if (isSparse(left))
      queue.launch(sparseProduct(result, left, options, queue.reserve), [queue.wordsBuffer, ...buffers]);
    else queue.launch(denseProduct(result, left, right, options), [this.#bufferOf(left), ...buffers]);
  }

  subtract(matrix: Matrix, other: Matrix): void {
    this.#apply(this.#kernels.difference, matrix, [matrix, other]);
  }

  softmax(matrix: Matrix, sum: number): void {
    let totals = matrix;
    for (const lanes of matrix.columns > LANES ? [LANES, 1] : [1]) {
      const fewer = this.#scratchOf(matrix.rows, lanes);
      this.#apply(this.#kernels.logSumExp, fewer, [totals], [totals.columns, lanes]);
      totals = fewer;
    }
    this.#apply(this.#kernels.share, matrix, [matrix, totals], [sum]);
  }

  sample(states: Matrix, means: Matrix, seed: number): void {
    this.#apply(this.#kernels.state, states, [means], [], seed);
  }

  backpropagate(errors: Matrix, means: Matrix): void {
    this.#apply(this.#kernels.errorBelow, errors, [errors, means]);
  }

  descend({ value, gradient, mean, square }: Parameter, { rate, epsilon, shrink }: AdamStep): void {
    this.#apply(this.#kernels.runningMean, mean, [mean, gradient], [1 - ADAM_MEMORY.mean]);
    this.#apply(this.#kernels.runningSquare, square, [square, gradient], [1 - ADAM_MEMORY.square]);
    this.#apply(this.#kernels.moved, value, [value, mean, square], [rate, epsilon, shrink]);
  }

  settle(): Promise<void> {
    return this.#queue.settle();
  }

  close(): void {
    this.#queue.close();
  }

  #apply(kernel: Kernel, result: Matrix, matrices: readonly Matrix[], numbers: readonly number[] = [], seed = 0): void {
    const inputs = matrices.map((matrix) => this.#bufferOf(matrix));
    const [current, { handle }] = [this.#bufferOf(result), result];
    if (inputs.includes(current)) {
      this.#buffers[handle] = this.#spares[handle] ?? this.#queue.buffer(current.size);
      this.#spares[handle] = current;
    }
    this.#queue.launch(kernel(result, matrices, numbers, seed), [...inputs, this.#buffers[handle]]);
  }

  #bufferOf({ handle }: Matrix): GPUBuffer {
    return this.#buffers[handle];
  }

  #scratchOf(rows: number, columns: number): Matrix {
    const shape = `${rows}×${columns}`;
    if (!this.#scratch.has(shape)) this.#scratch.set(shape, this.matrix(rows, columns));
    return this.#scratch.get(shape)!;
  }
}
