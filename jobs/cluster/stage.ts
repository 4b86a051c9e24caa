import { ignoring, pause, together } from '../../runtime/kafka/waiting.js';
import { UsageError } from '../../schemas/errors.js';
import type { RunOptions } from '../folder/indexer.js';
import { checkLimits } from '../settings/limits.js';
import { Crew } from './crew.js';
import { serveFetching, type FetchingOptions } from './fetching.js';
import { ClusterGenerations } from './generations.js';
import { findCrawl, withBrokers } from './open.js';
import { listOf, type ClusterAddress, type ProcessOptions } from './options.js';
import type { SearchingOptions } from './searcher.js';
import { serveSteering } from './steerer.js';

export interface StageOptions extends ClusterAddress, ProcessOptions, RunOptions, FetchingOptions, SearchingOptions {
  /** The names of the stages to run, or `all`. `steer` is the steering process, or its standby. */
  readonly stages: string | readonly string[];
  /** The crawl's folder, in place of `kafka` and `name`. */
  readonly dir?: string;
}

export async function serveStages(options: StageOptions): Promise<void> {
  checkLimits(options);
  await withBrokers(options, async (brokers) => {
    const stop = options.signal ?? brokers.closed;
    const crawl = await findCrawl(brokers, options, stop).catch(ignoring(stop));
    while (crawl && !crawl.catalog.live.get() && (await pause(100, stop)));
    if (!crawl || stop.aborted) return;
    // It keeps the folder up to date from here on.
    if (options.dir) new ClusterGenerations(crawl, options.dir);
    const writesIndex = listOf(options.stages).some((name) => name === 'index' || name === 'all');
    const crew = new Crew(crawl, { ...options, dir: writesIndex ? options.dir : undefined });
    await crew.check();
    if (options.group && !crew.has('fetch')) throw new UsageError('--group is for the fetch stage.');
    options.onNews?.(`Running ${[options.stages].flat().join(', ')} for the crawl ${crawl.layout.name}.`);
    await together(stop, [
      crew.run,
      (over) => crew.monitor(options, over),
      ...(crew.has('fetch') ? [(over: AbortSignal) => serveFetching(crawl, crew.metrics, options, over)] : []),
      ...(crew.steers ? [(over: AbortSignal) => serveSteering(crawl, options, over)] : []),
    ]);
  });
}
