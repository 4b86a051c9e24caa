import { Command } from 'commander';
import type { ClassifyOptions } from '../jobs/classify.js';
import { deviceOption, INPUT_HELP, threadsOption } from './options.js';
import { printResults } from './results.js';

export const classifyCommand = new Command('classify')
  .description("print pages' labels and probabilities as JSON Lines")
  .argument('<input...>', INPUT_HELP)
  .requiredOption('--model <file>', 'a model from "dowser train", or your own classifier (.mjs)')
  .option('--explain', 'add the words that decided each page')
  .addOption(threadsOption())
  .addOption(deviceOption())
  .action(async (inputs: string[], options: Omit<ClassifyOptions, 'inputs'>) => {
    const { classify } = await import('../jobs/classify.js');
    await printResults(classify({ ...options, inputs }));
  });
