import { Command } from 'commander';
import type { ExportFileOptions } from '../jobs/export.js';
import { choiceOption, dirOption } from './options.js';
import { print } from './output.js';

const FORMATS = ['jsonl', 'csv', 'xml', 'warc', 'warc.gz'];

export const exportCommand = new Command('export')
  .description("print a crawl's relevant pages, their records or entities, or its capture")
  .addOption(dirOption())
  .addOption(choiceOption('format', FORMATS, 'the kind of file, of which WARC holds the whole capture', 'jsonl'))
  .option('--all', 'give every URL that has an outcome')
  .option('--since <time>', 'give what is new, changed or gone since 2024-06-01, 2024-06-01T08:00Z or 24h')
  .option('--distinct', 'give one page for each group of near-duplicates')
  .option('--markdown', "give each page's main text as Markdown too")
  .option('--records', 'give the records that were extracted, in place of their pages')
  .option('--entities', 'give the entities, each merged from all its pages')
  .option('--type <type>', 'give the entities of one type')
  .action(async (options: ExportFileOptions) => {
    const { exportFile } = await import('../jobs/export.js');
    for await (const piece of exportFile(options)) await print(piece);
  });
