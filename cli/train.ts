import { Command } from 'commander';
import type { TrainOptions } from '../jobs/train.js';
import { deviceOption, integerIn } from './options.js';
import { withProgress } from './progress.js';

export const trainCommand = new Command('train')
  .description('train a topic model on labelled pages')
  .argument('<examples>', 'a folder with a subfolder a label, or a CSV, TSV or JSON Lines table')
  .requiredOption('--out <file>', 'the model file to write')
  .option('--seed <n>', 'the same seed gives the same model', integerIn(0, 2 ** 32 - 1), 1)
  .addOption(deviceOption())
  .action(async (examples: string, options: Omit<TrainOptions, 'examples'>) => {
    const { train } = await import('../jobs/train.js');
    await withProgress((progress) => train({ ...options, examples, warn: progress.say }));
  });
