import { Command } from 'commander';
import type { ClassifyOptions } from '../jobs/classify.js';
import { flag, INPUT_HELP } from './options.js';
import { printResults } from './results.js';

export const classifyCommand = new Command('classify')
  .description("print pages' labels and probabilities as JSON Lines")
  .argument('<input...>', INPUT_HELP)
  .addOption(flag('model').makeOptionMandatory())
  .option('--explain', 'add the words that decided each page')
  .addOption(flag('threads'))
  .addOption(flag('device'))
  .action(async (inputs: string[], options: Omit<ClassifyOptions, 'inputs'>) => {
    const { classify } = await import('../jobs/classify.js');
    await printResults(classify({ ...options, inputs }));
  });
