import { Command } from 'commander';
import type { ServeOptions } from '../console/server.js';
import type { CrawlOptions } from '../jobs/crawl.js';
import { GROUPS, namesOf, SETTINGS, type SettingName } from '../jobs/settings/index.js';
import { DowserError, UsageError } from '../schemas/errors.js';
import { tuneEngineForStreaming } from './engine.js';
import { interruption } from './interrupt.js';
import { withFlags } from './options.js';
import { count, print, printable, printJsonLines } from './output.js';
import { withProgress } from './progress.js';
import { openConsole, untilInterrupted } from './serve.js';
import { formatOutcomes, formatTotals, STATES } from './summary.js';
import { changePrinter, formatChangeCounts } from './watch.js';

type CrawlFlags = CrawlOptions & ServeOptions & { json?: boolean; serve?: boolean };

async function whyNothing(dir: string): Promise<DowserError> {
  const { exportPages } = await import('../jobs/export.js');
  for await (const { url, outcome, detail } of exportPages({ dir, all: true })) {
    if (outcome !== 'redirected')
      return new DowserError(`No page could be fetched. ${url} is ${outcome}: ${printable(detail)}.`);
  }
  return new DowserError('No page could be fetched.');
}

async function runCrawl(options: CrawlFlags, signal: AbortSignal): Promise<void> {
  const result = await withProgress(async (progress) => {
    const { crawl } = await import('../jobs/crawl.js');
    tuneEngineForStreaming();
    return crawl({
      ...options,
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
  const { ending, fetched } = result;
  console.error(`${STATES[ending]}\n${formatTotals(result)}${formatChangeCounts(result)}`);
  if (options.json) await printJsonLines([result]);
  // Only changes are printed, so that cron has nothing to mail when there are none.
  else if (!result.changes) await print(formatOutcomes(result));
  if (ending === 'disk') process.exitCode = 1;
  if (ending === 'exhausted' && fetched === 0) throw await whyNothing(options.dir);
}

async function optionsOf(seeds: string[], flags: Partial<CrawlFlags> & { settings?: string }): Promise<CrawlFlags> {
  const { settings, ...given } = { ...flags, seeds: seeds.length > 0 ? seeds : undefined };
  if (settings !== undefined) return (await import('../jobs/settings/file.js')).readSettings(settings, given);
  if (given.dir) return { ...given, dir: given.dir };
  throw new UsageError("Name the crawl's folder with --dir, or a file of settings with --settings.");
}

export const crawlCommand = withFlags(new Command('crawl'), 'dir')
  .description('crawl toward a topic, or go on with the crawl in a folder')
  .argument('[seed...]', SETTINGS.seeds.help)
  .option('--settings <file>', 'a YAML or JSON file of any of these settings, which the flags overrule')
  .action(async (seeds: string[], flags: Partial<CrawlFlags>) => {
    const options = await optionsOf(seeds, flags);
    const signal = interruption(console.error);
    const served = options.serve ? await openConsole(options) : undefined;
    try {
      await runCrawl(options, signal);
    } catch (error) {
      await served?.close();
      throw error;
    }
    if (served) await untilInterrupted(served, signal);
  });

for (const [heading, group] of Object.entries(GROUPS))
  withFlags(crawlCommand.optionsGroup(`${heading}:`), ...(namesOf(group) as SettingName[]));
