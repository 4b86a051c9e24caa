import { strideOf, type Matrix } from '../compute.js';
import { bitsOf, type Launch } from './shader.js';

/** The `this` of a gpu.js kernel: the column and the row of the cell to compute. */
export interface Thread {
  readonly thread: { readonly x: number; readonly y: number };
}

/** A translated kernel. `seed` decides what `Math.random` gives in it. */
export type Kernel = (result: Matrix, matrices: readonly Matrix[], numbers: readonly number[], seed?: number) => Launch;

export interface Signature {
  /** How many of the arguments are matrices. They come first, and the rest are numbers. */
  readonly matrices: number;
  /** 1 where the kernel counts cells from the first to the last, and 2 where it needs rows and columns. */
  readonly rank: 1 | 2;
}

/** The gpu.js module. Its type declarations leave out the class that is used here. */
export type GpuJs = object;

interface WebGpuKernel {
  readonly compiledSource: string;
  readonly workgroupSize: readonly number[];
  build(...samples: unknown[]): void;
}

type Source = (this: Thread, ...parameters: never[]) => number;

const MOST_WORKGROUPS = 65_535;
const MOST_ITERATIONS = 2 ** 30;

/**
 * Gives a function that has gpu.js translate a kernel to WGSL. Left to run its kernels too, gpu.js would submit each
 * call alone and keep one result buffer a kernel; a queue of ours submits a whole training step at once.
 */
export function translator(gpuJs: GpuJs): (source: Source, signature: Signature) => Kernel {
  const { WebGPUKernel } = gpuJs as { WebGPUKernel: new (source: string, settings: object) => WebGpuKernel };
  class Translation extends WebGPUKernel {
    /** This half of `build` would open a device of its own. */
    _buildAsync(): void {}
  }

  return (source, { matrices: inputs, rank }) => {
    const argumentTypes = Array.from({ length: source.length }, (_, at) => (at < inputs ? 'Array' : 'Float'));
    const output = Array<number>(rank).fill(1);
    const translation = new Translation(String(source), { output, argumentTypes, loopMaxIterations: MOST_ITERATIONS });
    translation.build(...argumentTypes.map((type) => (type === 'Array' ? [0] : 0)));
    const shader = { source: translation.compiledSource, inputs };
    const [across, down] = translation.workgroupSize;

    return (result, matrices, numbers, seed = 0) => {
      const [width, height] = rank === 1 ? [result.rows * strideOf(result), 1] : [strideOf(result), result.rows];
      const groups = Math.ceil(width / across);
      // gpu.js reads a long row of workgroups as folded into several.
      const folds = Math.ceil(groups / MOST_WORKGROUPS);
      const workgroups = [Math.ceil(groups / folds), folds * Math.ceil(height / down)] as const;
      const settings = [width, height, 1, workgroups[0] * across];
      for (const matrix of matrices) settings.push(matrix.rows === 1 ? 0 : strideOf(matrix), matrix.rows, 1, 0);
      for (const number of numbers) settings.push(bitsOf(number));
      settings.push(seed);
      return { shader, settings, workgroups };
    };
  };
}
