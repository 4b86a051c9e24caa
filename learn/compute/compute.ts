import type { SparseVector } from '../../schemas/page.js';

/** A row-major matrix of 32-bit floats that lives on a back end. */
export interface Matrix {
  readonly rows: number;
  readonly columns: number;
  /** Where the back end keeps it. */
  readonly handle: number;
}

/** What a sparse vector's entries count for: 1 each, or their values, scaled so that they add up to `sum`. */
export type Weighting = { readonly kind: 'boolean' } | { readonly kind: 'scaled'; readonly sum: number };

/** A matrix with a sparse vector a row. Entries at or beyond `columns` are ignored, by the weighting too. */
export interface SparseMatrix {
  readonly vectors: readonly SparseVector[];
  readonly columns: number;
  readonly weighting: Weighting;
}

export interface ProductOptions {
  /** The factor to read transposed. Beside a sparse left factor, the right one cannot be. */
  readonly transpose?: 'left' | 'right';
  readonly scale?: number;
  /** Added to the product: one row for all the rows, or the result matrix itself. */
  readonly plus?: Matrix;
  /** Passes the sum through σ(x) − ½, the mean of a binary unit whose states are ±½. */
  readonly activate?: boolean;
}

/** One step of Adam with decoupled weight decay. `rate` and `epsilon` hold the corrections for the moments' bias. */
export interface AdamStep {
  readonly rate: number;
  readonly epsilon: number;
  /** The factor on each weight before it moves. */
  readonly shrink: number;
}

/** A trainable matrix. */
export interface Parameter {
  readonly value: Matrix;
  readonly gradient: Matrix;
  /** Two rows for each of `value`'s: the running mean of its gradient, and that of the gradient's square. */
  readonly moments: Matrix;
}

/** How much of Adam's two running means is kept at each step. */
export const ADAM_MEMORY = { mean: 0.9, square: 0.999 };

/**
 * The arithmetic of the networks. Operations take effect in the order of the calls, though perhaps later: only `read`
 * and `settle` wait. A product's result must be neither of its factors.
 */
export interface Compute {
  /** The processor, in words. */
  readonly name: string;
  /** How many pages to encode at a time. */
  readonly batchRows: number;

  /** A new matrix of `values`, or of zeros. It lasts until `close`. */
  matrix(rows: number, columns: number, values?: Float32Array): Matrix;
  write(matrix: Matrix, values: Float32Array): void;
  /** The values as they are at this call, whatever is done before they arrive. */
  read(matrix: Matrix): Promise<Float32Array>;

  /** result = scale · left · right + plus */
  multiply(result: Matrix, left: Matrix | SparseMatrix, right: Matrix, options?: ProductOptions): void;
  /** matrix −= other, which has the same shape or is one row for all the rows. */
  subtract(matrix: Matrix, other: Matrix): void;
  /** Replaces each row by its softmax, scaled to add up to `sum`. */
  softmax(matrix: Matrix, sum: number): void;
  /** Draws each unit's state, ±½, from its mean. The draws depend only on the seed and the place. */
  sample(states: Matrix, means: Matrix, seed: number): void;
  /** Takes errors back through the activation that gave `means`: errors ×= ¼ − means². */
  backpropagate(errors: Matrix, means: Matrix): void;
  /** Moves a parameter against its gradient. */
  descend(parameter: Parameter, step: AdamStep): void;

  /** Waits for everything asked so far. */
  settle(): Promise<void>;
  close(): void;
}

export const isSparse = (matrix: Matrix | SparseMatrix): matrix is SparseMatrix => 'vectors' in matrix;

/** The first rows of a matrix, sharing its values. Writing to them may spoil the rest. */
export const topRows = ({ columns, handle }: Matrix, rows: number): Matrix => ({ rows, columns, handle });

/** Back ends pad each row to whole vector registers. The padding holds anything, and is never read as data. */
export const strideOf = ({ columns }: { readonly columns: number }): number => Math.ceil(columns / 8) * 8;

export const bytesOf = (matrix: Omit<Matrix, 'handle'>): number => 4 * matrix.rows * strideOf(matrix);

/** A copy of a matrix's values, from a back end's layout. */
export function unpadded(matrix: Matrix, cells: Float32Array): Float32Array {
  const { rows, columns } = matrix;
  if (columns === strideOf(matrix)) return cells.slice();
  return copyRows(matrix, [cells, strideOf(matrix)], [new Float32Array(rows * columns), columns]);
}

/** Copies rows of `columns` values between two layouts, each given with the distance between its rows. */
export function copyRows(
  { rows, columns }: Matrix,
  [source, sourceStride]: [Float32Array, number],
  [target, targetStride]: [Float32Array, number],
): Float32Array {
  for (let row = 0; row < rows; row++) {
    target.set(source.subarray(row * sourceStride, row * sourceStride + columns), row * targetStride);
  }
  return target;
}
