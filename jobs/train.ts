import type { Device } from '../learn/model.js';
import { seededRandom } from '../learn/random.js';
import { trainModel } from '../learn/train.js';
import { saveModel } from '../store/model-file.js';
import { readExamples } from './examples.js';

export interface TrainOptions {
  /** A folder with a subfolder a label, or a table. */
  readonly examples: string;
  /** The model file to write. */
  readonly out: string;
  readonly seed?: number;
  readonly device?: Device;
  readonly warn?: (message: string) => void;
}

/** Trains a model on labelled pages, and writes it to a file. */
export async function train({ examples, out, seed = 1, device = 'auto', warn }: TrainOptions): Promise<void> {
  await saveModel(out, trainModel(await readExamples(examples, warn), { random: seededRandom(seed), device }));
}
