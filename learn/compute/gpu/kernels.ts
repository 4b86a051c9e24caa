import { translator, type GpuJs, type Kernel, type Thread } from './translate.js';

// gpu.js turns the text of these functions into WGSL. Each gives one cell of its result, and can use only its
// arguments and `Math`. A `number[]` is a matrix's cells in a row; a matrix of one row stands for all rows.

function difference(this: Thread, minuend: number[][], subtrahend: number[][]): number {
  return minuend[this.thread.y][this.thread.x] - subtrahend[this.thread.y][this.thread.x];
}

function state(this: Thread, means: number[]): number {
  return Math.random() < means[this.thread.x] + 0.5 ? 0.5 : -0.5;
}

function errorBelow(this: Thread, errors: number[], means: number[]): number {
  return errors[this.thread.x] * (0.25 - means[this.thread.x] * means[this.thread.x]);
}

/** log Σ eˣ over every `lanes`th cell of a row, from this cell's column on. */
function logSumExp(this: Thread, values: number[][], columns: number, lanes: number): number {
  let top = values[this.thread.y][this.thread.x];
  let total = 0;
  for (let column = this.thread.x; column < columns; column += lanes) {
    const value = values[this.thread.y][column];
    const higher = Math.max(top, value);
    total = total * Math.exp(top - higher) + Math.exp(value - higher);
    top = higher;
  }
  return top + Math.log(total);
}

function share(this: Thread, values: number[][], logTotals: number[][], sum: number): number {
  return sum * Math.exp(values[this.thread.y][this.thread.x] - logTotals[this.thread.y][0]);
}

function runningMean(this: Thread, means: number[], gradients: number[], gain: number): number {
  return means[this.thread.x] + gain * (gradients[this.thread.x] - means[this.thread.x]);
}

function runningSquare(this: Thread, squares: number[], gradients: number[], gain: number): number {
  return squares[this.thread.x] + gain * (gradients[this.thread.x] * gradients[this.thread.x] - squares[this.thread.x]);
}

function moved(
  this: Thread,
  values: number[],
  means: number[],
  squares: number[],
  rate: number,
  epsilon: number,
  shrink: number,
): number {
  return shrink * values[this.thread.x] - (rate * means[this.thread.x]) / (Math.sqrt(squares[this.thread.x]) + epsilon);
}

export type Kernels = Record<
  'difference' | 'state' | 'errorBelow' | 'logSumExp' | 'share' | 'runningMean' | 'runningSquare' | 'moved',
  Kernel
>;

export function compileKernels(gpuJs: GpuJs): Kernels {
  const translate = translator(gpuJs);
  return {
    difference: translate(difference, { matrices: 2, rank: 2 }),
    state: translate(state, { matrices: 1, rank: 1 }),
    errorBelow: translate(errorBelow, { matrices: 2, rank: 1 }),
    logSumExp: translate(logSumExp, { matrices: 1, rank: 2 }),
    share: translate(share, { matrices: 2, rank: 2 }),
    runningMean: translate(runningMean, { matrices: 2, rank: 1 }),
    runningSquare: translate(runningSquare, { matrices: 2, rank: 1 }),
    moved: translate(moved, { matrices: 3, rank: 1 }),
  };
}
