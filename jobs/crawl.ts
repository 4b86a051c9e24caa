import { Metrics } from '../runtime/metrics.js';
import { UsageError } from '../schemas/errors.js';
import type { StageMetrics } from '../schemas/metrics.js';
import { isCrawlFolder, type Generation } from '../store/folder.js';
import { saveRun, type Ending } from '../store/last-run.js';
import { settleStages, type AddStageOptions } from './settings/added-stages.js';
import { reportingChanges, type ChangeCounts, type ChangeOptions } from './crawl/change-report.js';
import type { ClusterOptions } from './cluster/options.js';
import { liveGenerationOf, openIndex, reading } from './folder/collection.js';
import { finishExtraction, type ExtractionOptions } from './crawl/extraction.js';
import { checkFetching, DEFAULT_MAX_PAGES, type FetchOptions } from './settings/fetch-options.js';
import { Fetcher } from './crawl/fetcher.js';
import type { RunOptions } from './folder/indexer.js';
import { rememberSettings } from './settings/last-settings.js';
import { checkLimits, checkSpelling } from './settings/limits.js';
import type { RefineOptions } from './crawl/refine.js';
import { refineGeneration } from './replay/build.js';
import { isOnKafka } from './settings/runtime-choice.js';
import { readSeeds } from './input/seeds.js';
import { summarizeIndex, type Summary } from './status.js';
import { Steward } from './crawl/steward.js';
import { noTopic, settleTopic, type Topic, type TopicOptions } from './settings/topic.js';
import { isNearlyFull, Workspace } from './folder/workspace.js';

export interface CrawlOptions
  extends
    TopicOptions,
    FetchOptions,
    RunOptions,
    ExtractionOptions,
    ChangeOptions,
    ClusterOptions,
    RefineOptions,
    AddStageOptions {
  /** The crawl's folder. If it holds a crawl, that one goes on, and needs neither seeds nor a topic. */
  readonly dir: string;
  /** Addresses, or files of them. */
  readonly seeds?: string | readonly string[];
  /** The address of an Elasticsearch server to keep the index on, in place of the folder. */
  readonly index?: string;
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

export interface CrawlResult extends Summary, ChangeCounts, Omit<CrawlProgress, 'relevant'> {
  readonly ending: Ending;
  /** On Kafka: another process steered to the end, and this one was only its standby. */
  readonly stoodBy?: boolean;
  readonly seconds: number;
}

async function generationFor({ generations }: Workspace, topic: Topic | undefined): Promise<Generation> {
  const { live } = generations;
  if (live && (!topic || topic.fingerprint === live.fingerprint)) return live;
  if (!topic) throw noTopic();
  return generations.spareFor(topic) ?? generations.create(topic);
}

async function run(
  workspace: Workspace,
  generation: Generation,
  fetcher: Fetcher,
  metrics: Metrics,
  options: CrawlOptions,
): Promise<CrawlResult> {
  const { dir } = workspace;
  const { maxPages = DEFAULT_MAX_PAGES, onProgress } = options;
  const progress = (): Omit<CrawlProgress, 'relevant'> => {
    const { fetched, waiting } = fetcher.ledger.counts;
    return { fetched, waiting, maxPages, stages: metrics.snapshot() };
  };
  const diskNearlyFull = new AbortController();
  const signal = AbortSignal.any([diskNearlyFull.signal, ...(options.signal ? [options.signal] : [])]);

  function note(): void {
    if (isNearlyFull(dir)) diskNearlyFull.abort();
    saveRun(dir, {
      ending: null,
      seconds: metrics.seconds,
      ...progress(),
      paused: steward.paused,
    });
  }
  function onCheckpoint(relevant: number): void {
    note();
    onProgress?.({ ...progress(), relevant });
  }
  const steward = new Steward(workspace, { ...options, signal }, { fetcher, metrics, onCheckpoint });

  note();
  const ending: Ending = (await steward.run(generation)) ?? (diskNearlyFull.signal.aborted ? 'disk' : 'stopped');
  const result = { ending, seconds: metrics.seconds, ...progress() };
  saveRun(dir, result);
  return { ...result, ...(await reading(await openIndex(dir), summarizeIndex)) };
}

async function crawlIn(
  workspace: Workspace,
  seeds: readonly string[],
  topic: Topic | undefined,
  options: CrawlOptions,
): Promise<CrawlResult> {
  const { generations, shelf } = workspace;
  if (options.index) await generations.keepIndexesAt(options.index);
  const generation = await generationFor(workspace, await generations.topicFor(topic, options, shelf));
  const metrics = new Metrics();
  const fetcher = await Fetcher.open(workspace, seeds, options, metrics);
  rememberSettings(options.dir, options);
  return run(workspace, generation, fetcher, metrics, options).finally(() => fetcher.close());
}

/** Crawls toward a topic until nothing is left, a limit is reached, the disk is nearly full, or `signal` aborts. */
export async function crawl(options: CrawlOptions): Promise<CrawlResult> {
  const { dir } = options;
  checkSpelling(options);
  checkLimits(options);
  const seeds = await readSeeds([options.seeds ?? []].flat(), options.warn);
  await checkFetching(options, seeds);
  const topic = await settleTopic(options);
  // A stage that cannot be loaded is refused before anything is written.
  await settleStages(options);
  function checkNew(): void {
    if (seeds.length === 0 && !options.engine)
      throw new UsageError('A new crawl needs a seed: an address, or a file of them.');
    if (!topic) throw noTopic();
  }
  const onKafka = isOnKafka(dir, options);
  if (!onKafka && !isCrawlFolder(dir)) checkNew();
  const result = await reportingChanges(options, async () => {
    const ran = await (onKafka
      ? (await import('./cluster/crawl.js')).crawlOnCluster(seeds, topic, options, checkNew)
      : Workspace.use(dir, (workspace) => crawlIn(workspace, seeds, topic, options)));
    const rough = liveGenerationOf(dir);
    if (
      ran.ending === 'disk' ||
      ran.stoodBy ||
      rough === (await refineGeneration(dir, rough, { ...options, onProgress: undefined }))
    )
      return ran;
    return { ...ran, ...(await reading(await openIndex(dir), summarizeIndex)) };
  });
  if (!result.stoodBy) await finishExtraction(options, dir);
  return result;
}
