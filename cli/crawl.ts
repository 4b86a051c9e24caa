import { Command } from 'commander';
import type { ServeOptions } from '../console/server.js';
import type { CrawlOptions } from '../jobs/crawl.js';
import { DowserError } from '../schemas/errors.js';
import { withClusterOptions } from './cluster-options.js';
import { tuneEngineForStreaming } from './engine.js';
import { withExtractOptions } from './extract-options.js';
import { withFetchOptions } from './fetch-options.js';
import { entitiesOption } from './entities.js';
import { interruption } from './interrupt.js';
import { deviceOption, dirOption, indexOption, threadsOption, withTopicOptions } from './options.js';
import { count, print, printable, printJsonLines } from './output.js';
import { withProgress } from './progress.js';
import { withReachOptions } from './reach-options.js';
import { openConsole, untilInterrupted, withConsoleOptions } from './serve.js';
import { withSteeringOptions } from './steering-options.js';
import { formatOutcomes, STATES } from './summary.js';
import { changePrinter, formatChanges } from './watch.js';

type CrawlFlags = CrawlOptions & ServeOptions & { json?: boolean; serve?: boolean };

async function whyNothing(dir: string): Promise<DowserError> {
  const { exportPages } = await import('../jobs/export.js');
  for await (const { url, outcome, detail } of exportPages({ dir, all: true })) {
    if (outcome !== 'redirected')
      return new DowserError(`No page could be fetched. ${url} is ${outcome}: ${printable(detail)}.`);
  }
  return new DowserError('No page could be fetched.');
}

async function runCrawl(seeds: string[], options: CrawlFlags, signal: AbortSignal): Promise<void> {
  const result = await withProgress(async (progress) => {
    const { crawl } = await import('../jobs/crawl.js');
    tuneEngineForStreaming();
    return crawl({
      ...options,
      seeds,
      signal,
      warn: progress.say,
      onNews: progress.say,
      onChange: changePrinter(options.json),
      onProgress: ({ fetched, waiting, maxPages, relevant }) =>
        progress.update(
          `${count(fetched)} fetched, ${count(relevant)} relevant in this run, ${count(waiting)} waiting`,
          fetched / Math.min(maxPages, fetched + waiting || 1),
        ),
    });
  });
  const { ending, fetched, relevant, waiting } = result;
  console.error(
    `${STATES[ending]}\n${count(fetched)} pages fetched, ${count(relevant)} relevant, ${count(waiting)} waiting.${formatChanges(result)}`,
  );
  if (options.json) await printJsonLines([result]);
  // Only changes are printed, so that cron has nothing to mail when there are none.
  else if (!result.changes) await print(formatOutcomes(result));
  if (ending === 'disk') process.exitCode = 1;
  if (ending === 'exhausted' && fetched === 0) throw await whyNothing(options.dir);
}

export const crawlCommand = [
  withTopicOptions,
  withFetchOptions,
  withSteeringOptions,
  withReachOptions,
  withExtractOptions,
  withClusterOptions,
  withConsoleOptions,
]
  .reduce((command, add) => add(command), new Command('crawl').addOption(dirOption()))
  .description('crawl toward a topic, or go on with the crawl in a folder')
  .argument('[seed...]', 'an address, or a file of them')
  .addOption(entitiesOption())
  .addOption(indexOption())
  .addOption(threadsOption())
  .addOption(deviceOption())
  .option('--json', 'print the result as JSON')
  .option('--serve', 'serve the console while it runs, and afterwards until Ctrl-C')
  .action(async (seeds: string[], options: CrawlFlags) => {
    const signal = interruption(console.error);
    const served = options.serve ? await openConsole(options) : undefined;
    try {
      await runCrawl(seeds, options, signal);
    } catch (error) {
      await served?.close();
      throw error;
    }
    if (served) await untilInterrupted(served, signal);
  });
