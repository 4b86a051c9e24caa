import { translator, type GpuJs, type Kernel, type Thread } from './translate.js';

// gpu.js turns the text of these functions into WGSL. Each gives one cell of its result, and can use only its
// arguments and `Math`. A matrix of one row stands for all rows.

function difference(this: Thread, minuend: number[][], subtrahend: number[][]): number {
  return minuend[this.thread.y][this.thread.x] - subtrahend[this.thread.y][this.thread.x];
}

function state(this: Thread, means: number[][]): number {
  return Math.random() < means[this.thread.y][this.thread.x] + 0.5 ? 0.5 : -0.5;
}

function errorBelow(this: Thread, errors: number[][], means: number[][]): number {
  const mean = means[this.thread.y][this.thread.x];
  return errors[this.thread.y][this.thread.x] * (0.25 - mean * mean);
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

function moment(
  this: Thread,
  moments: number[][],
  gradients: number[][],
  meanGain: number,
  squareGain: number,
): number {
  const row = Math.floor(this.thread.y / 2);
  const gradient = gradients[row][this.thread.x];
  const old = moments[this.thread.y][this.thread.x];
  return this.thread.y > 2 * row ? old + squareGain * (gradient * gradient - old) : old + meanGain * (gradient - old);
}

function moved(
  this: Thread,
  values: number[][],
  moments: number[][],
  rate: number,
  epsilon: number,
  shrink: number,
): number {
  const mean = moments[2 * this.thread.y][this.thread.x];
  const square = moments[2 * this.thread.y + 1][this.thread.x];
  return shrink * values[this.thread.y][this.thread.x] - (rate * mean) / (Math.sqrt(square) + epsilon);
}

export type Kernels = Record<
  'difference' | 'state' | 'errorBelow' | 'logSumExp' | 'share' | 'moment' | 'moved',
  Kernel
>;

export function compileKernels(gpuJs: GpuJs): Kernels {
  const translate = translator(gpuJs);
  return {
    difference: translate(difference, 2),
    state: translate(state, 1),
    errorBelow: translate(errorBelow, 2),
    logSumExp: translate(logSumExp, 1),
    share: translate(share, 2),
    moment: translate(moment, 2),
    moved: translate(moved, 2),
  };
}
