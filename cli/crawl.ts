import { Command } from 'commander';
import type { CrawlOptions } from '../jobs/crawl.js';
import { DowserError } from '../schemas/errors.js';
import { tuneEngineForStreaming } from './engine.js';
import { withFetchOptions } from './fetch-options.js';
import { interruption } from './interrupt.js';
import { deviceOption, dirOption, indexOption, threadsOption, withTopicOptions } from './options.js';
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

export const crawlCommand = [withTopicOptions, withFetchOptions]
  .reduce((command, add) => add(command), new Command('crawl').addOption(dirOption()))
  .description('crawl toward a topic, or go on with the crawl in a folder')
  .argument('[seed...]', 'an address, or a file of them')
  .addOption(indexOption())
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
