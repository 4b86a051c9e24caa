import { Command } from 'commander';
import { dirOption } from './options.js';
import { printJsonLines } from './output.js';

export const completeCommand = new Command('complete')
  .description("search a crawl's pages for the attributes that its entities lack")
  .addOption(dirOption())
  .option('--json', 'print the result as JSON')
  .action(async ({ dir, json }: { dir: string; json?: boolean }) => {
    const { complete } = await import('../jobs/entities/settle.js');
    const completions = await complete({ dir, onNews: json ? undefined : console.log });
    if (json) await printJsonLines([completions]);
  });
