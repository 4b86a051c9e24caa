import { Command } from 'commander';
import { UsageError } from '../schemas/errors.js';
import { dirOption } from './options.js';
import { counted, printJsonLines } from './output.js';

export const labelCommand = new Command('label')
  .description('say what a fetched page is, which overrules every model')
  .argument('<page>', 'its address, or a table with the columns url and label')
  .argument('[label]', 'one of the topic\'s labels, or "other"')
  .addOption(dirOption())
  .option('--remove', "take the page's label away")
  .action(async (page: string, given: string | undefined, { dir, remove }: { dir: string; remove?: boolean }) => {
    if (remove && given) throw new UsageError('Give a label or --remove, not both.');
    if (!remove && !given && page.includes('://'))
      throw new UsageError('Give the label after the address, or --remove.');
    const { label } = await import('../jobs/labelling/labels.js');
    const labels = (given ?? remove) ? [{ url: page, label: given ?? null }] : page;
    const stored = await label({ dir, labels, warn: console.error });
    console.error(`${remove ? 'Removed' : 'Stored'} ${counted(stored, 'label')}.`);
  });

export const labelsCommand = new Command('labels')
  .description("print a crawl's labelled pages as JSON Lines, which train and evaluate take as examples")
  .addOption(dirOption())
  .action(async (options: { dir: string }) => {
    const { exportLabels } = await import('../jobs/labelling/examples.js');
    await printJsonLines(exportLabels(options));
  });
