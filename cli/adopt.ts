import { Command } from 'commander';
import { UsageError } from '../schemas/errors.js';
import { dirOption, integerIn } from './options.js';

export const adoptCommand = new Command('adopt')
  .description('make a generation the live one, also while the crawl runs')
  .argument('[generation]', 'its number, as "status" gives it', integerIn(1))
  .addOption(dirOption())
  .option('--undo', 'go back to the generation that was live before')
  .action(async (generation: number | undefined, { dir, undo = false }: { dir: string; undo?: boolean }) => {
    if (undo === (generation !== undefined)) throw new UsageError("Give either a generation's number or --undo.");
    const { adopt } = await import('../jobs/adopt.js');
    console.error(`Generation ${await adopt({ dir, generation: generation ?? 'previous' })} of ${dir} is live.`);
  });
