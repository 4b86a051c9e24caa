import { Command } from 'commander';
import type { EntitiesOptions } from '../jobs/entities.js';
import { flag, INPUT_HELP } from './options.js';
import { printJsonLines } from './output.js';
import { withProgress } from './progress.js';

export const entitiesCommand = new Command('entities')
  .description('learn your types of entity from pages, and print the entities as JSON Lines')
  .argument('<file>', 'the entity file, in YAML or JSON, or a model that was learned from one')
  .argument('[input...]', INPUT_HELP)
  .option('--dir <dir>', "a folder to keep the inputs in, for searches; with no input, the crawl's folder to read")
  .option('--out <file>', 'keep the learned model in this file too')
  .addOption(flag('threads'))
  .action(async (file: string, inputs: string[], options: Omit<EntitiesOptions, 'entities'>) => {
    const { entities } = await import('../jobs/entities.js');
    await withProgress(({ say }) => printJsonLines(entities({ ...options, entities: file, inputs, onNews: say })));
  });
