import { labelsOf } from '../../learn/corpus.js';
import { seededRandom } from '../../learn/random.js';
import { stratifiedSplit, type Split } from '../../learn/splits.js';
import { DowserError, UsageError } from '../../schemas/errors.js';
import type { Example } from '../input/examples.js';
import { DEFAULT_SEED, examplesFor, type ExampleOptions } from './plan.js';

export interface SplitOptions extends ExampleOptions {
  /** How many random splits to average: 10 unless given. */
  readonly splits?: number;
  /** The share of each label's examples to train on: 0.3 unless given. */
  readonly trainShare?: number;
  /** In place of a share, the number of each label's examples to train on. */
  readonly perLabel?: number;
}

/** Reads examples, and splits them at random into a part to train on and a part to test on, several times. */
export async function readSplits(options: SplitOptions): Promise<{ examples: Example[]; splits: Split[] }> {
  const { splits: count = 10, trainShare = 0.3, perLabel, seed = DEFAULT_SEED } = options;
  if (!(trainShare > 0 && trainShare < 1)) throw new UsageError('The share to train on must be above 0 and below 1.');
  if (!(count >= 1)) throw new UsageError('There must be at least one split.');
  const { examples, presumed } = await examplesFor(options);
  const names = labelsOf(examples);
  if (names.length === 1) {
    throw new DowserError(
      `${options.examples} has only the label "${names[0]}". A test needs examples of a second, such as "other".`,
    );
  }
  if (names.length === examples.length) {
    throw new DowserError(`${options.examples} has one example of each label, so none is left to test on. Add more.`);
  }
  const labels = examples.map(({ label }) => label);
  const random = seededRandom(seed);
  const quota = (size: number): number => perLabel ?? size * trainShare;
  const splits = Array.from({ length: count }, () => stratifiedSplit(labels, quota, random));
  const always = presumed.map((_, at) => examples.length + at);
  return {
    examples: [...examples, ...presumed],
    splits: splits.map(({ train, test }) => ({ train: [...train, ...always], test })),
  };
}
