import { ADAM_MEMORY, bytesOf, copyRows, isSparse, strideOf, unpadded } from '../compute.js';
import type { AdamStep, Compute, Matrix, Parameter, ProductOptions, SparseMatrix } from '../compute.js';
import { denseProduct } from './dense-product.js';
import { connectGpu, type Gpu } from './device.js';
import type { Kernels } from './kernels.js';
import { Queue, roomFor } from './queue.js';
import { pack, sparseProduct, spread, transposedProduct, type Packing } from './sparse-product.js';
import type { Kernel } from './translate.js';

/** How many threads share the sum over one row of a softmax. */
const LANES = 64;

interface Sent {
  readonly matrix: SparseMatrix;
  readonly packing: Packing;
  readonly buffer: GPUBuffer;
}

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
  /** The last sparse factor. A training step uses its batch twice, and sends it once. */
  #sent: Sent | undefined;

  constructor(gpu: Gpu) {
    this.name = gpu.name;
    this.isSoftware = gpu.isSoftware;
    this.#kernels = gpu.kernels;
    this.#queue = new Queue(gpu);
  }

  matrix(rows: number, columns: number, values?: Float32Array): Matrix {
    // The product works on blocks of up to 8 rows.
    const buffer = this.#queue.buffer(bytesOf({ rows: Math.ceil(rows / 8) * 8, columns }));
    const matrix = { rows, columns, handle: this.#buffers.push(buffer) - 1 };
    if (values) this.write(matrix, values);
    return matrix;
  }

  write(matrix: Matrix, values: Float32Array): void {
    this.#queue.write(this.#bufferOf(matrix), bytesOf(matrix), (memory) =>
      copyRows(matrix, [values, matrix.columns], [new Float32Array(memory), strideOf(matrix)]),
    );
  }

  read(matrix: Matrix): Promise<Float32Array> {
    return this.#queue.read(this.#bufferOf(matrix), bytesOf(matrix), (memory) =>
      unpadded(matrix, new Float32Array(memory)),
    );
  }

  multiply(result: Matrix, left: Matrix | SparseMatrix, right: Matrix, options: ProductOptions = {}): void {
    // Every binding needs a buffer, even one that is not read.
    const biases = options.plus && options.plus.handle !== result.handle ? options.plus : right;
    const buffers = [this.#bufferOf(right), this.#bufferOf(biases), this.#bufferOf(result)];
    if (!isSparse(left)) {
      this.#queue.launch(denseProduct(result, left, right, options), [this.#bufferOf(left), ...buffers]);
      return;
    }
    const { packing, buffer } = this.#send(left);
    if (options.transpose) {
      const dense = this.#scratchOf(left.vectors.length, left.columns);
      this.#queue.launch(spread(dense, packing), [buffer, this.#bufferOf(dense)]);
      this.#queue.launch(transposedProduct(result, dense, options), [this.#bufferOf(dense), ...buffers]);
    } else {
      this.#queue.launch(sparseProduct(result, packing, options), [buffer, ...buffers]);
    }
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

  descend({ value, gradient, moments }: Parameter, { rate, epsilon, shrink }: AdamStep): void {
    this.#apply(this.#kernels.moment, moments, [moments, gradient], [1 - ADAM_MEMORY.mean, 1 - ADAM_MEMORY.square]);
    this.#apply(this.#kernels.moved, value, [value, moments], [rate, epsilon, shrink]);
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

  #send(matrix: SparseMatrix): Sent {
    if (this.#sent?.matrix === matrix) return this.#sent;
    const packing = pack(matrix);
    const last = this.#sent?.buffer;
    const buffer = last && last.size >= packing.bytes ? last : this.#queue.buffer(roomFor(packing.bytes));
    this.#queue.write(buffer, packing.bytes, packing.fill);
    return (this.#sent = { matrix, packing, buffer });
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
