import { Command } from 'commander';
import { dirOption, integerIn } from './options.js';
import { print, printable, printJsonLines } from './output.js';

export const searchCommand = new Command('search')
  .description('search the relevant pages of a crawl')
  .argument('<query...>', 'words, and "phrases" in quotes')
  .addOption(dirOption())
  .option('--limit <n>', 'the most results to give', integerIn(1), 10)
  .option('--json', 'print JSON Lines')
  .action(async (words: string[], options: { dir: string; limit: number; json?: boolean }) => {
    const { search } = await import('../jobs/search.js');
    const hits = await search({ ...options, query: words.join(' ') });
    if (hits.length === 0) console.error('No page matches.');
    if (options.json) return printJsonLines(hits);
    for (const [rank, { title, url, snippet }] of hits.entries()) {
      await print(`${rank + 1}. ${printable(title || url)}\n   ${url}\n   ${printable(snippet)}\n\n`);
    }
  });
