import { Command } from 'commander';
import type { SeedOptions } from '../jobs/find-seeds.js';
import { flag, integerIn, listOption, withFlags } from './options.js';
import { print, printable, printJsonLines } from './output.js';

export const seedsCommand = withFlags(new Command('seeds'), 'about', 'model', 'topic', 'minRelevance', 'engine')
  .description('ask search engines for pages on a topic, to start a crawl from')
  .option('--dir <dir>', "take the topic from this crawl's folder")
  .addOption(listOption('query', 'text', "ask this in place of the topic's best terms"))
  .option('--limit <n>', 'the most addresses (default: 50)', integerIn(1))
  .addOption(flag('delay', { help: 'the time between two queries to one engine' }))
  .option('--json', 'print JSON Lines: url, score, engines, query')
  .action(async (options: SeedOptions & { json?: boolean }) => {
    const { findSeeds } = await import('../jobs/find-seeds.js');
    const found = await findSeeds({ ...options, warn: (message) => console.error(printable(message)) });
    await (options.json ? printJsonLines(found) : print(found.map(({ url }) => `${url}\n`).join('')));
  });
