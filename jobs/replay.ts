import { readdirSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { UsageError } from '../schemas/errors.js';
import type { StageMetrics } from '../schemas/metrics.js';
import { STANDARD_INPUT } from '../store/archive/index.js';
import { capturePath, isCrawlFolder } from '../store/folder.js';
import { settleStages, type AddStageOptions } from './settings/added-stages.js';
import type { ClusterOptions } from './cluster/options.js';
import { openIndex, reading, withLive } from './folder/collection.js';
import { finishExtraction, type ExtractionOptions } from './crawl/extraction.js';
import { Generations } from './folder/generations.js';
import { statOf } from './input/paths.js';
import { checkLimits } from './settings/limits.js';
import { withControls } from './folder/open-controls.js';
import { refined, type RefineOptions } from './crawl/refine.js';
import { buildGeneration, refineGeneration } from './replay/build.js';
import type { Changes } from './replay/changes.js';
import { differences } from './replay/differences.js';
import type { ImportOptions } from './replay/imports.js';
import { inScratchFolder } from './scratch.js';
import { summarizeIndex, type Summary } from './status.js';
import { noTopic, settleTopic, type Topic, type TopicOptions } from './settings/topic.js';

export interface ReplayOptions
  extends TopicOptions, ImportOptions, ExtractionOptions, RefineOptions, ClusterOptions, AddStageOptions {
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

async function replayIn(
  dir: string,
  sources: readonly string[],
  given: Topic,
  options: ReplayOptions,
): Promise<ReplayResult> {
  const topic = (sources.length === 0 && (await refined(dir, given, options))) || given;
  const { generation: built, seconds, stages } = await buildGeneration(dir, sources, topic, options);
  // What is left of a sifted archive is no sample of the web to learn from.
  const generation = sources.length === 0 || options.onlyRelevant ? built : await refineGeneration(dir, built, options);
  const finished = !options.signal?.aborted;
  await finishExtraction(options, dir, generation.id);
  // Both are read before adopting, after which a running crawl may replace either by its refinement.
  const summary = await reading(openIndex(dir, generation), summarizeIndex);
  const changed = await withLive(dir, async (live) =>
    live.id === generation.id ? null : differences(dir, live, generation),
  );
  const isAdopted = finished && options.adopt === true && changed !== null;
  if (isAdopted) await withControls(dir, (controls) => controls.adopt(generation.id));
  return {
    finished,
    dir,
    generation: generation.id,
    live: isAdopted || changed === null,
    ...summary,
    changed,
    seconds,
    stages,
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
  await settleStages(options);
  const dir = options.dir ?? (sources.length === 1 && isCrawlFolder(sources[0]) ? sources[0] : undefined);
  const live = dir && isCrawlFolder(dir) ? new Generations(dir).live : undefined;
  const topic = (await settleTopic(options)) ?? (live && new Generations(dir!).topicOf(live));
  if (!topic) throw noTopic();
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
