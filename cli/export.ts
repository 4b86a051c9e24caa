import { Command, Option } from 'commander';
import type { ExportFormat, ExportOptions } from '../jobs/export.js';
import { dirOption } from './options.js';
import { print } from './output.js';

export const exportCommand = new Command('export')
  .description("print a crawl's relevant pages")
  .addOption(dirOption())
  .option('--all', 'give every URL that has an outcome')
  .addOption(new Option('--format <format>', 'the kind of file').choices(['jsonl', 'csv', 'xml']).default('jsonl'))
  .action(async (options: ExportOptions & { format: ExportFormat }) => {
    const { exportPages, formatPages } = await import('../jobs/export.js');
    for await (const piece of formatPages(exportPages(options), options.format)) await print(piece);
  });
