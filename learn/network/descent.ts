import { ADAM_MEMORY, type AdamStep, type Compute, type Matrix, type Parameter } from '../compute/compute.js';
import type { Device } from '../model.js';
import { shuffled, type Random } from '../random.js';

/** What every training function is given besides its data and settings. */
export interface Training {
  /** The only source of chance: the same sequence gives the same weights on the same device. */
  readonly random: Random;
  readonly device: Device;
  /** Called after each pass over the data, with the share of the work that is done. */
  readonly onProgress?: (share: number) => void;
}

/** Mini-batch gradient descent by AdamW. */
export interface Schedule {
  readonly epochs: number;
  readonly batchSize: number;
  /** The highest learning rate. It is reached after a tenth of the steps, and then falls evenly to 0. */
  readonly rate: number;
  /** The share of each weight that is lost in a step, for each unit of learning rate. */
  readonly weightDecay: number;
}

/** Something that learns from batches of one size. */
export interface Learner {
  /** Takes one step on the examples at these positions. */
  learn(batch: readonly number[], step: AdamStep): void;
}

const WARM_UP = 0.1;
const EPSILON = 1e-8;
/** A GPU is sent this many steps while it works on as many: it never waits, and the batches on their way stay few. */
const STEPS_AHEAD = 16;

/** The part of a training that reports the progress between two shares of the whole. */
export function phase(training: Training, from: number, to: number): Training {
  return { ...training, onProgress: (share) => training.onProgress?.(from + share * (to - from)) };
}

export function parameter(compute: Compute, rows: number, columns: number, values?: Float32Array): Parameter {
  const value = compute.matrix(rows, columns, values);
  return { value, gradient: compute.matrix(rows, columns), moments: compute.matrix(2 * rows, columns) };
}

/** The same step for a bias, which does not decay. */
export const withoutDecay = (step: AdamStep): AdamStep => ({ ...step, shrink: 1 });

/** The `step`th of `steps` steps, counted from 1. */
function adamStep({ rate, weightDecay }: Schedule, step: number, steps: number): AdamStep {
  const share = (step - 0.5) / steps;
  const scheduled = rate * Math.min(share / WARM_UP, (1 - share) / (1 - WARM_UP));
  const spread = Math.sqrt(1 - ADAM_MEMORY.square ** step);
  return {
    rate: (scheduled * spread) / (1 - ADAM_MEMORY.mean ** step),
    epsilon: EPSILON * spread,
    shrink: 1 - scheduled * weightDecay,
  };
}

/** The size of every batch when `count` examples are learned from. */
export const batchSizeFor = (count: number, { batchSize }: Schedule): number => Math.min(count, batchSize);

/** Runs a schedule over `count` examples. Those that do not fill a batch wait for the next epoch's shuffle. */
export async function runEpochs(
  compute: Compute,
  learner: Learner,
  count: number,
  schedule: Schedule,
  { random, onProgress }: Training,
): Promise<void> {
  const size = batchSizeFor(count, schedule);
  const batches = count === 0 ? 0 : Math.floor(count / size);
  for (let epoch = 0; epoch < schedule.epochs; epoch++) {
    const order = shuffled(Array(count).keys(), random);
    let earlier: Promise<void> | undefined;
    for (let batch = 0; batch < batches; batch++) {
      const step = adamStep(schedule, epoch * batches + batch + 1, schedule.epochs * batches);
      learner.learn(order.slice(batch * size, (batch + 1) * size), step);
      if (batch % STEPS_AHEAD === 0) {
        await earlier;
        earlier = compute.settle();
      }
    }
    await Promise.all([earlier, compute.settle()]);
    onProgress?.((epoch + 1) / schedule.epochs);
  }
}

/** A row that, multiplied by a matrix of `rows` rows, gives each column's mean. */
export function averager(compute: Compute, rows: number): Matrix {
  return compute.matrix(1, rows, new Float32Array(rows).fill(1 / rows));
}
