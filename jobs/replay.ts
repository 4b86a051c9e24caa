import { once } from 'node:events';
import { readdirSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { UsageError } from '../schemas/errors.js';
import type { StageMetrics } from '../schemas/metrics.js';
import type { Fetched } from '../schemas/topics.js';
import { STANDARD_INPUT } from '../store/archive/index.js';
import { syncedPartOf } from '../store/capture.js';
import { capturePath, indexAddressOf, isCrawlFolder, shelfPath, type Generation } from '../store/folder.js';
import { openReader } from '../store/indexes.js';
import { FolderShelf } from '../store/shelf.js';
import type { ClusterOptions } from './cluster/options.js';
import { cursorOf, reading } from './collection.js';
import { finishExtraction, prepareExtraction, type ExtractionOptions } from './extraction.js';
import { Generations } from './generations.js';
import { Indexer, type Run } from './indexer.js';
import { statOf } from './inputs.js';
import { checkLimits } from './limits.js';
import { withControls } from './open-controls.js';
import type { Changes } from './replay/changes.js';
import { differences } from './replay/differences.js';
import { Imports, type ImportOptions } from './replay/imports.js';
import { isOnKafka } from './runtime-choice.js';
import { inScratchFolder } from './scratch.js';
import { summarizeIndex, type Summary } from './status.js';
import { noTopic, settleTopic, type Topic, type TopicOptions } from './topic.js';
import { explainingFullDisk, Workspace } from './workspace.js';

export interface ReplayOptions extends TopicOptions, ImportOptions, ExtractionOptions, ClusterOptions {
  /** A crawl's folder, WARC and WACZ files, or any other INPUT. `-` is standard input. */
  readonly sources: string | readonly string[];
  /** The folder to add the sources to, and to keep the new index in. A lone crawl is its own; archives have none. */
  readonly dir?: string;
  /** The address of an Elasticsearch server on which a new folder keeps its indexes. */
  readonly index?: string;
  /** Make the new index the one that searches read, and its model the one that steers the crawl. */
  readonly adopt?: boolean;
  /** Called about once a second. `share` is known unless pages are being added. */
  readonly onProgress?: (progress: { visits: number; relevant: number; share?: number }) => void;
}

export interface ReplayResult extends Summary {
  /** False if `signal` stopped it. */
  readonly finished: boolean;
  /** Where the new index is kept, if anywhere. */
  readonly dir: string | null;
  readonly generation: number;
  readonly live: boolean;
  /** How it differs from the generation that was live, if there was one. */
  readonly changed: Changes | null;
  readonly seconds: number;
  readonly stages: readonly StageMetrics[];
}

/** A generation that has been built, and the one that was live before. */
export interface Built extends Pick<ReplayResult, 'seconds' | 'stages'> {
  readonly generation: Generation;
  readonly before: Generation | undefined;
}

/** An earlier replay of the same model goes on if it was cut short, or is to be adopted. Otherwise it is done afresh. */
async function generationFor(generations: Generations, topic: Topic, end: number, adopt = false): Promise<Generation> {
  const spare = generations.spareFor(topic);
  // A user's classifier may answer differently with no change to its file.
  const isRepeatable = typeof topic.model !== 'string';
  if (spare && isRepeatable && (adopt || (await cursorOf(generations.dir, spare)) < end)) return spare;
  const generation = await generations.create(topic);
  if (spare) await generations.discard(spare);
  return generation;
}

async function build(
  dir: string,
  generation: Generation,
  run: Omit<Run, 'from'>,
  options: ReplayOptions,
): Promise<Omit<Built, 'before'>> {
  return Indexer.use(dir, generation, { threads: options.threads, device: options.device }, async (indexer) => {
    const committed = async (cursor: number): Promise<void> => {
      await run.committed?.(cursor);
      const { visits, relevant } = indexer.passed;
      options.onProgress?.({ visits, relevant, share: run.feed ? undefined : cursor / run.capture.end });
    };
    await indexer.run({ ...run, from: await cursorOf(dir, generation), committed, signal: options.signal });
    return { generation, seconds: indexer.metrics.seconds, stages: indexer.metrics.snapshot() };
  });
}

/** This only reads the capture, so a crawl may be running. */
async function replayOwn(dir: string, topic: Topic, options: ReplayOptions): Promise<Built> {
  const generations = new Generations(dir);
  const [before, capture] = [generations.live, syncedPartOf(capturePath(dir), options.warn)];
  const generation = await generationFor(generations, topic, capture.end, options.adopt);
  return { before, ...(await build(dir, generation, { capture }, options)) };
}

async function replayInto(
  workspace: Workspace,
  sources: readonly string[],
  topic: Topic,
  options: ReplayOptions,
): Promise<Built> {
  const { dir, capture, generations } = workspace;
  const before = generations.live;
  // Pages that are added under the live model join the live index.
  const generation =
    before?.fingerprint === topic.fingerprint ? before : await generationFor(generations, topic, Infinity);
  async function append(visits: readonly Fetched[], signal: AbortSignal): Promise<void> {
    if (!capture.hasRoom) await once(capture, 'room', { signal }).catch(() => {});
    await capture.append(visits);
  }
  const imports = new Imports({ dir, shelf: workspace.shelf, append }, sources, generation, options);
  let synced = 0;
  const run = {
    capture,
    feed: imports.run,
    synced: () => (synced = imports.done),
    committed: () => imports.note(synced),
  };
  return { before, ...(await build(dir, generation, run, options)) };
}

async function replayIn(
  dir: string,
  sources: readonly string[],
  given: Topic,
  options: ReplayOptions,
): Promise<ReplayResult> {
  const generations = new Generations(dir);
  async function settle(): Promise<Topic> {
    if (options.index) generations.useServer(options.index);
    return (await generations.topicFor(given, await prepareExtraction(options, new FolderShelf(shelfPath(dir)))))!;
  }
  const { generation, before, ...speed } = await (isOnKafka(dir, options)
    ? (await import('./cluster/replay.js')).buildOnCluster(sources, given, { ...options, dir })
    : sources.length === 0
      ? explainingFullDisk(dir, async () => replayOwn(dir, await settle(), options))
      : Workspace.use(dir, async (workspace) => replayInto(workspace, sources, await settle(), options)));
  const finished = !options.signal?.aborted;
  await finishExtraction(options, dir, generation.id);
  const isNew = generation.id !== generations.live?.id;
  if (finished && options.adopt && isNew) await withControls(dir, (controls) => controls.adopt(generation.id));
  return {
    finished,
    dir,
    generation: generation.id,
    live: generations.live?.id === generation.id,
    ...(await reading(await openReader(indexAddressOf(dir, generation.id)), summarizeIndex)),
    changed: before && isNew ? await differences(dir, before, generation) : null,
    ...speed,
  };
}

/** Refuses a source that is missing or empty. */
export function checkSources(sources: readonly string[]): void {
  const empty = sources.find(
    (source) => source !== STANDARD_INPUT && statOf(source).isDirectory() && readdirSync(source).length === 0,
  );
  if (empty ?? sources.length === 0)
    throw new UsageError(
      `${empty ? `${empty} holds no crawl. ` : ''}Give a crawl's folder, WARC or WACZ files, or pages.`,
    );
}

/** Passes captured pages through a model into a new index, fetching nothing. */
export async function replay(options: ReplayOptions): Promise<ReplayResult> {
  checkLimits(options);
  const sources = [options.sources].flat();
  checkSources(sources);
  const topic = await settleTopic(options);
  if (!topic) throw noTopic();

  const dir = options.dir ?? (sources.length === 1 && isCrawlFolder(sources[0]) ? sources[0] : undefined);
  if (dir) {
    const own = isCrawlFolder(dir) ? realpathSync(dir) : undefined;
    const isOwn = (source: string): boolean =>
      own !== undefined &&
      source !== STANDARD_INPUT &&
      (realpathSync(source) === own || dirname(realpathSync(source)) === capturePath(own));
    const imports = sources.filter((source) => !isOwn(source));
    if (options.onlyRelevant && imports.length === 0)
      throw new UsageError('--only-relevant chooses what to copy into a folder. Name another with --dir.');
    return replayIn(dir, imports, topic, options);
  }
  const needsFolder = (['adopt', 'index', 'kafka'] as const).find((option) => options[option]);
  if (needsFolder) throw new UsageError(`--${needsFolder} needs a folder for the crawl. Name one with --dir.`);
  return {
    ...(await inScratchFolder((scratch) => replayIn(scratch, sources, topic, options))),
    dir: null,
    live: false,
  };
}
