import { loadKernel, type Kernel } from '../kernels/load.js';
import type { SparseVector } from '../schemas/page.js';
import { layOut } from './arena.js';

type Operands = [matrix: number, width: number, indices: number, values: number, length: number, scores: number];

interface LinearKernel {
  readonly heapBase: WebAssembly.Global;
  multiply(...operands: Operands): void;
  add(...operands: [...Operands, rates: number]): void;
}

/** A linear function for each class, of a page's terms and its concepts. */
export interface Hyperplanes {
  readonly classes: number;
  readonly terms: number;
  readonly concepts: number;
  /** A row of `classes` weights for each term, then for each concept, and last the biases. */
  readonly weights: Float32Array;
}

/** What hyperplanes are applied to. */
export interface Point {
  readonly vector: SparseVector;
  readonly concepts: Float32Array;
}

const LANES = 4;

/** Hyperplanes in a kernel's memory, where all classes are scored, or moved, in one pass over a point. */
export class LinearMachine {
  /** What `move` multiplies each row's step by. */
  readonly rates: Float32Array;
  readonly #kernel: LinearKernel & Kernel = loadKernel<LinearKernel>('linear');
  readonly #shape: Omit<Hyperplanes, 'weights'>;
  readonly #width: number;
  readonly #matrix: Float32Array;
  readonly #indices: Uint32Array;
  readonly #values: Float32Array;
  readonly #scores: Float32Array;
  #length = 0;

  /** Without `weights`, all are zero. */
  constructor({ weights, ...shape }: Omit<Hyperplanes, 'weights'> & { readonly weights?: Float32Array }) {
    const { classes, terms, concepts } = (this.#shape = shape);
    const rows = terms + concepts + 1;
    const width = (this.#width = Math.ceil(classes / LANES) * LANES);
    const column = rows * 4;
    const at = layOut(this.#kernel, {
      matrix: column * width,
      indices: column,
      values: column,
      rates: column,
      scores: width * 4,
    });
    const { buffer } = this.#kernel.memory;
    this.rates = new Float32Array(buffer, at.rates, rows);
    this.#matrix = new Float32Array(buffer, at.matrix, rows * width);
    this.#indices = new Uint32Array(buffer, at.indices, rows);
    this.#values = new Float32Array(buffer, at.values, rows);
    this.#scores = new Float32Array(buffer, at.scores, classes);
    // A point is held as one sparse vector: its concepts, a 1 for the bias, and then its terms.
    for (let dense = 0; dense <= concepts; dense++) this.#indices[dense] = terms + dense;
    this.#values[concepts] = 1;
    if (weights) copyRows(weights, classes, this.#matrix, width);
  }

  /** Makes a point the one that `move` adds. */
  load({ vector, concepts }: Point): void {
    const dense = this.#shape.concepts + 1;
    this.#values.set(concepts);
    this.#values.set(vector.values, dense);
    this.#indices.set(vector.indices, dense);
    this.#length = dense + vector.indices.length;
  }

  /** Loads a point, and gives its score for each class. The array is overwritten by the next call. */
  score(point: Point): Float32Array {
    this.load(point);
    this.#kernel.multiply(...this.#operands());
    return this.#scores;
  }

  /** Adds the point that was last loaded to each class's hyperplane, times that class's step. */
  move(steps: Float32Array): void {
    this.#scores.set(steps);
    this.#kernel.add(...this.#operands(), this.rates.byteOffset);
  }

  hyperplanes(): Hyperplanes {
    const weights = new Float32Array(this.rates.length * this.#shape.classes);
    copyRows(this.#matrix, this.#width, weights, this.#shape.classes);
    return { ...this.#shape, weights };
  }

  #operands(): Operands {
    return [
      this.#matrix.byteOffset,
      this.#width,
      this.#indices.byteOffset,
      this.#values.byteOffset,
      this.#length,
      this.#scores.byteOffset,
    ];
  }
}

/** Copies a matrix into one with longer or shorter rows. */
function copyRows(from: Float32Array, fromWidth: number, to: Float32Array, toWidth: number): void {
  const width = Math.min(fromWidth, toWidth);
  for (let source = 0, target = 0; source < from.length; source += fromWidth, target += toWidth) {
    for (let lane = 0; lane < width; lane++) to[target + lane] = from[source + lane];
  }
}
