import { Command } from 'commander';
import type { CleanOptions } from '../jobs/clean.js';
import { flag, INPUT_HELP } from './options.js';
import { printResults } from './results.js';

export const cleanCommand = new Command('clean')
  .description("print pages' main text, titles, authors, dates, images and links as JSON Lines")
  .argument('<input...>', INPUT_HELP)
  .option('--markdown', 'add the main text as Markdown')
  .option('--full-text', 'add all the visible text, boilerplate included')
  .option('--xhtml', 'add each page, repaired into well-formed XHTML')
  .addOption(flag('threads'))
  .action(async (inputs: string[], options: Omit<CleanOptions, 'inputs'>) => {
    const { clean } = await import('../jobs/clean.js');
    await printResults(clean({ ...options, inputs }));
  });
