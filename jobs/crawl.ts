import { Metrics } from '../runtime/metrics.js';
import { UsageError } from '../schemas/errors.js';
import type { StageMetrics } from '../schemas/metrics.js';
import { frontierPath, isCrawlFolder, type Generation } from '../store/folder.js';
import { saveRun, type Ending } from '../store/last-run.js';
import { parseNetwork } from '../web/address-guard.js';
import { cursorOf, openIndex, reading } from './collection.js';
import { DEFAULT_MAX_PAGES, Fetcher, type FetchOptions } from './fetcher.js';
import { Indexer, type RunOptions } from './indexer.js';
import { checkLimits } from './limits.js';
import { readSeeds } from './seeds.js';
import { summarizeIndex, type Summary } from './status.js';
import { noTopic, settleTopic, type Topic, type TopicOptions } from './topic.js';
import { isNearlyFull, Workspace } from './workspace.js';

export interface CrawlOptions extends TopicOptions, FetchOptions, RunOptions {
  /** The crawl's folder. If it holds a crawl, that one goes on, and needs neither seeds nor a topic. */
  readonly dir: string;
  /** Addresses, or files of them. */
  readonly seeds?: string | readonly string[];
  /** Called about once a second. */
  readonly onProgress?: (progress: CrawlProgress) => void;
}

export interface CrawlProgress {
  readonly fetched: number;
  readonly waiting: number;
  readonly maxPages: number;
  /** Found in this run. */
  readonly relevant: number;
  readonly stages: readonly StageMetrics[];
}

export interface CrawlResult extends Summary, Omit<CrawlProgress, 'relevant'> {
  readonly ending: Ending;
  readonly seconds: number;
}

function generationFor(workspace: Workspace, topic: Topic | undefined): Generation {
  const { live } = workspace;
  if (live && (!topic || topic.fingerprint === live.fingerprint)) return live;
  if (!topic) throw noTopic();
  return workspace.spareFor(topic) ?? workspace.create(topic);
}

async function run(
  workspace: Workspace,
  generation: Generation,
  fetcher: Fetcher,
  metrics: Metrics,
  options: CrawlOptions,
): Promise<CrawlResult> {
  const { dir, capture } = workspace;
  const { maxPages = DEFAULT_MAX_PAGES, onProgress } = options;
  const progress = (): Omit<CrawlProgress, 'relevant'> => {
    const { fetched, waiting } = fetcher.ledger.counts;
    return { fetched, waiting, maxPages, stages: metrics.snapshot() };
  };
  const diskNearlyFull = new AbortController();
  const watchDisk = (): void => void (isNearlyFull(dir) && diskNearlyFull.abort());
  const signal = AbortSignal.any([diskNearlyFull.signal, ...(options.signal ? [options.signal] : [])]);
  let ending: Ending | undefined;

  const note = (): void => saveRun(dir, { ending: null, seconds: metrics.seconds, ...progress() });

  watchDisk();
  note();
  fetcher.steerBy(generation.id);
  capture.sync();
  fetcher.commit();
  const from = Math.min(fetcher.scored, await cursorOf(dir, generation));
  await Indexer.use(workspace, generation, { ...options, metrics, feedback: fetcher.learn }, async (indexer) => {
    const committed = (cursor: number): void => {
      // With a new topic, searches read the old index until the new one has caught up.
      if (cursor >= capture.endAtOpening) workspace.adopt(generation);
      watchDisk();
      note();
      onProgress?.({ ...progress(), relevant: indexer.passed.relevant });
    };
    const feed = async (stop: AbortSignal): Promise<void> => void (ending = await fetcher.run(stop));
    await indexer.run(from, feed, { synced: () => fetcher.commit(), committed }, signal);
  });

  ending ??= diskNearlyFull.signal.aborted ? 'disk' : 'stopped';
  const result = { ending, seconds: metrics.seconds, ...progress() };
  saveRun(dir, result);
  return { ...result, ...(await reading(openIndex(dir), summarizeIndex)) };
}

/** Crawls toward a topic until nothing is left, the budget is spent, the disk is nearly full, or `signal` aborts. */
export async function crawl(options: CrawlOptions): Promise<CrawlResult> {
  checkLimits(options);
  [options.allowNet ?? []].flat().forEach(parseNetwork);
  const seeds = await readSeeds([options.seeds ?? []].flat());
  const topic = await settleTopic(options);
  if (!isCrawlFolder(options.dir)) {
    if (seeds.length === 0) throw new UsageError('A new crawl needs a seed: an address, or a file of them.');
    if (!topic) throw noTopic();
  }
  return Workspace.use(options.dir, async (workspace) => {
    const generation = generationFor(workspace, topic);
    const metrics = new Metrics();
    const fetcher = new Fetcher(frontierPath(options.dir), workspace.capture, seeds, options, metrics);
    return run(workspace, generation, fetcher, metrics, options).finally(() => fetcher.close());
  });
}
