import { Command } from 'commander';
import type { SeedOptions } from '../jobs/find-seeds.js';
import { integerIn, numberIn, repeated, withTopicOptions } from './options.js';
import { print, printable, printJsonLines } from './output.js';
import { engineOption } from './steering-options.js';

export const seedsCommand = withTopicOptions(new Command('seeds'))
  .description('ask search engines for pages on a topic, to start a crawl from')
  .addOption(engineOption())
  .option('--dir <dir>', "take the topic from this crawl's folder")
  .option('--query <text>', "ask this in place of the topic's best terms; may be repeated", repeated)
  .option('--limit <n>', 'the most addresses (default: 50)', integerIn(1))
  .option('--delay <seconds>', 'the time between two queries to one engine (default: 1)', numberIn(0))
  .option('--json', 'print JSON Lines: url, score, engines, query')
  .action(async (options: SeedOptions & { json?: boolean }) => {
    const { findSeeds } = await import('../jobs/find-seeds.js');
    const found = await findSeeds({ ...options, warn: (message) => console.error(printable(message)) });
    await (options.json ? printJsonLines(found) : print(found.map(({ url }) => `${url}\n`).join('')));
  });
