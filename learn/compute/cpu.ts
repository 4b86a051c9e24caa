import { setImmediate } from 'node:timers/promises';
import { loadKernel, reserve } from '../../kernels/load.js';
import { ADAM_MEMORY, bytesOf, copyRows, isSparse, strideOf, unpadded } from './compute.js';
import type { AdamStep, Compute, Matrix, Parameter, ProductOptions, SparseMatrix } from './compute.js';

type Procedure = (...numbers: number[]) => void;

/** See kernels/assembly/matrix for the arguments. */
interface MatrixKernel {
  readonly heapBase: WebAssembly.Global;
  readonly addProduct: Procedure;
  readonly weigh: (...numbers: number[]) => number;
  readonly addSparseProduct: Procedure;
  readonly addSparseOuterProduct: Procedure;
  readonly repeat: Procedure;
  readonly activate: Procedure;
  readonly subtract: Procedure;
  readonly softmax: Procedure;
  readonly sample: Procedure;
  readonly backpropagate: Procedure;
  readonly descend: Procedure;
}

const CACHE_LINE = 64;
const roundUp = (number: number, unit: number): number => Math.ceil(number / unit) * unit;
const rowBytes = (matrix: { readonly columns: number }): number => strideOf(matrix) * 4;

/** A factor as the product kernel takes it: its address, and the bytes between its rows and between its columns. */
const factor = (matrix: Matrix, transposed: boolean): number[] =>
  transposed ? [matrix.handle, 4, rowBytes(matrix)] : [matrix.handle, rowBytes(matrix), 4];

/** WebAssembly SIMD on the calling thread. A matrix's handle is its address in a memory that this object alone uses. */
export class CpuCompute implements Compute {
  readonly name = 'CPU';
  readonly batchRows = 128;
  readonly #kernel = loadKernel<MatrixKernel>('matrix');
  /** The end of the last matrix. What lies beyond is scratch space for a sparse vector. */
  #end = roundUp(this.#kernel.heapBase.value as number, CACHE_LINE);
  #floats = new Float32Array(0);
  #uints = new Uint32Array(0);

  matrix(rows: number, columns: number, values?: Float32Array): Matrix {
    const matrix = { rows, columns, handle: this.#end };
    // The product kernel reads a transposed right factor 8 rows at a time.
    this.#end += roundUp(rows, 8) * rowBytes(matrix);
    this.#reserve(this.#end);
    this.#cellsOf(matrix).fill(0);
    if (values) this.write(matrix, values);
    return matrix;
  }

  write(matrix: Matrix, values: Float32Array): void {
    copyRows(matrix, [values, matrix.columns], [this.#cellsOf(matrix), strideOf(matrix)]);
  }

  read(matrix: Matrix): Promise<Float32Array> {
    return Promise.resolve(unpadded(matrix, this.#cellsOf(matrix)));
  }

  multiply(result: Matrix, left: Matrix | SparseMatrix, right: Matrix, options: ProductOptions = {}): void {
    const { transpose, scale = 1, plus, activate } = options;
    const { handle, rows, columns } = result;
    if (!plus) this.#cellsOf(result).fill(0);
    else if (plus.handle !== handle) this.#kernel.repeat(handle, bytesOf(result), plus.handle, rowBytes(result));
    if (isSparse(left)) {
      this.#addSparseProduct(result, left, right, options);
    } else {
      const depth = transpose === 'left' ? left.rows : left.columns;
      const factors = [...factor(left, transpose === 'left'), ...factor(right, transpose === 'right')];
      this.#kernel.addProduct(handle, rowBytes(result), rows, columns, depth, scale, ...factors);
    }
    if (activate) this.#kernel.activate(handle, bytesOf(result));
  }

  subtract(matrix: Matrix, other: Matrix): void {
    this.#kernel.subtract(matrix.handle, bytesOf(matrix), other.handle, bytesOf(other));
  }

  softmax(matrix: Matrix, sum: number): void {
    const stride = rowBytes(matrix);
    for (let row = 0; row < matrix.rows; row++) {
      this.#kernel.softmax(matrix.handle + row * stride, stride, matrix.columns, sum);
    }
  }

  sample(states: Matrix, means: Matrix, seed: number): void {
    this.#kernel.sample(states.handle, means.handle, bytesOf(states), seed);
  }

  backpropagate(errors: Matrix, means: Matrix): void {
    this.#kernel.backpropagate(errors.handle, means.handle, bytesOf(errors));
  }

  descend({ value, gradient, moments }: Parameter, { rate, epsilon, shrink }: AdamStep): void {
    const layout = [value.handle, gradient.handle, moments.handle, bytesOf(value), rowBytes(value)];
    this.#kernel.descend(...layout, ADAM_MEMORY.mean, ADAM_MEMORY.square, rate, epsilon, shrink);
  }

  /** The work is already done; this lets timers and signals in during a long training. */
  settle(): Promise<void> {
    return setImmediate();
  }

  /** The memory goes when this object is collected. */
  close(): void {}

  #addSparseProduct(result: Matrix, left: SparseMatrix, right: Matrix, { transpose, scale = 1 }: ProductOptions): void {
    const { weigh, addSparseProduct, addSparseOuterProduct } = this.#kernel;
    const stride = rowBytes(result);
    const sum = left.weighting.kind === 'scaled' ? left.weighting.sum : 0;
    left.vectors.forEach((vector, row) => {
      const indices = this.#end;
      const values = indices + vector.indices.byteLength;
      this.#reserve(values + vector.values.byteLength);
      this.#uints.set(vector.indices, indices / 4);
      this.#floats.set(vector.values, values / 4);
      const count = weigh(indices, values, vector.indices.length, left.columns, sum, scale);
      if (transpose) addSparseOuterProduct(result.handle, right.handle + row * stride, stride, indices, values, count);
      else addSparseProduct(result.handle + row * stride, right.handle, stride, indices, values, count);
    });
  }

  #cellsOf(matrix: Matrix): Float32Array {
    return this.#floats.subarray(matrix.handle / 4, (matrix.handle + bytesOf(matrix)) / 4);
  }

  #reserve(bytes: number): void {
    if (bytes <= this.#floats.byteLength) return;
    const buffer = reserve(this.#kernel, bytes);
    this.#floats = new Float32Array(buffer);
    this.#uints = new Uint32Array(buffer);
  }
}
