import { Command } from 'commander';
import type { CrawlOptions } from '../jobs/crawl.js';
import { DowserError } from '../schemas/errors.js';
import { tuneEngineForStreaming } from './engine.js';
import { interruption } from './interrupt.js';
import { deviceOption, dirOption, integerIn, numberIn, repeated, threadsOption, withTopicOptions } from './options.js';
import { count, print, printable, printJsonLines } from './output.js';
import { withProgress } from './progress.js';
import { formatOutcomes, STATES } from './summary.js';

async function whyNothing(dir: string): Promise<DowserError> {
  const { exportPages } = await import('../jobs/export.js');
  for await (const { url, outcome, detail } of exportPages({ dir, all: true })) {
    if (outcome !== 'redirected')
      return new DowserError(`No page could be fetched. ${url} is ${outcome}: ${printable(detail)}.`);
  }
  return new DowserError('No page could be fetched.');
}

export const crawlCommand = withTopicOptions(new Command('crawl').addOption(dirOption()))
  .description('crawl toward a topic, or go on with the crawl in a folder')
  .argument('[seed...]', 'an address, or a file of them')
  .option('--max-pages <n>', 'the most pages in the whole crawl, over all its runs (default: 10000)', integerIn(1))
  .option('--delay <seconds>', 'the least time between two requests to one host (default: 1)', numberIn(0))
  .option('--concurrency <n>', 'the most requests in flight (default: 64)', integerIn(1))
  .option('--timeout <seconds>', 'how long a server may stay silent (default: 30)', numberIn(0))
  .option('--allow-net <cidr>', 'a private network that links may lead into; may be repeated', repeated)
  .option('--contact <address>', "a URL or mail address at which a site's owner can reach you")
  .addOption(threadsOption())
  .addOption(deviceOption())
  .option('--json', 'print the result as JSON')
  .action(async (seeds: string[], options: CrawlOptions & { json?: boolean }) => {
    const result = await withProgress(async (progress) => {
      const signal = interruption(progress.say);
      const { crawl } = await import('../jobs/crawl.js');
      tuneEngineForStreaming();
      return crawl({
        ...options,
        seeds,
        signal,
        onProgress: ({ fetched, waiting, maxPages, relevant }) =>
          progress.update(
            `${count(fetched)} fetched, ${count(relevant)} relevant in this run, ${count(waiting)} waiting`,
            fetched / Math.min(maxPages, fetched + waiting || 1),
          ),
      });
    });
    const { ending, fetched, relevant, waiting } = result;
    console.error(
      `${STATES[ending]}\n${count(fetched)} pages fetched, ${count(relevant)} relevant, ${count(waiting)} waiting.`,
    );
    await (options.json ? printJsonLines([result]) : print(formatOutcomes(result)));
    if (ending === 'disk') process.exitCode = 1;
    if (ending === 'exhausted' && fetched === 0) throw await whyNothing(options.dir);
  });
