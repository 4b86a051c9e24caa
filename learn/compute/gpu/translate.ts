import { strideOf, type Matrix } from '../compute.js';
import { bitsOf, type Launch } from './shader.js';

/** The `this` of a gpu.js kernel: the column and the row of the cell to compute. */
export interface Thread {
  readonly thread: { readonly x: number; readonly y: number };
}

/** A translated kernel. `seed` decides what `Math.random` gives in it. */
export type Kernel = (result: Matrix, matrices: readonly Matrix[], numbers: readonly number[], seed?: number) => Launch;

/** The gpu.js module. Its type declarations leave out the class that is used here. */
export type GpuJs = object;

interface WebGpuKernel {
  readonly compiledSource: string;
  build(...samples: unknown[]): void;
}

type Source = (this: Thread, ...parameters: never[]) => number;

/** gpu.js's own workgroups, of 8 by 8 cells, are too small and too narrow to keep a device's memory busy. */
const WORKGROUP = { across: 64, down: 4 };
const MOST_ITERATIONS = 2 ** 30;

/**
 * Gives a function that has gpu.js translate a kernel, whose first `inputs` arguments are matrices and the rest numbers,
 * to WGSL. Left to run its kernels too, gpu.js would submit each call alone and keep one result buffer a kernel.
 */
export function translator(gpuJs: GpuJs): (source: Source, inputs: number) => Kernel {
  const { WebGPUKernel } = gpuJs as { WebGPUKernel: new (source: string, settings: object) => WebGpuKernel };
  class Translation extends WebGPUKernel {
    /** This half of `build` would open a device of its own. */
    _buildAsync(): void {}
  }

  const { across, down } = WORKGROUP;
  return (source, inputs) => {
    const argumentTypes = Array.from({ length: source.length }, (_, at) => (at < inputs ? 'Array' : 'Float'));
    const options = { output: [1, 1], argumentTypes, loopMaxIterations: MOST_ITERATIONS };
    const translation = new Translation(String(source), options);
    translation.build(...argumentTypes.map((type) => (type === 'Array' ? [[0]] : 0)));
    const resized = translation.compiledSource.replace(/@workgroup_size\(.*?\)/, `@workgroup_size(${across}, ${down})`);
    const shader = { source: resized, inputs };

    return (result, matrices, numbers, seed = 0) => {
      // gpu.js's settings: the result's size, then each matrix's, the numbers and the seed.
      const settings = [strideOf(result), result.rows, 1, 0];
      for (const matrix of matrices) settings.push(matrix.rows === 1 ? 0 : strideOf(matrix), matrix.rows, 1, 0);
      for (const number of numbers) settings.push(bitsOf(number));
      settings.push(seed);
      return { shader, settings, workgroups: [Math.ceil(strideOf(result) / across), Math.ceil(result.rows / down)] };
    };
  };
}
