/** Building a generation's index from the capture, on either runtime. */
import { once } from 'node:events';
import type { Fetched } from '../../schemas/topics.js';
import { syncedPartOf } from '../../store/capture.js';
import { capturePath, readManifest, shelfPath, type Generation } from '../../store/folder.js';
import { FolderShelf } from '../../store/shelf.js';
import { cursorOf } from '../folder/collection.js';
import { Generations } from '../folder/generations.js';
import { Indexer, type Run } from '../folder/indexer.js';
import { withControls } from '../folder/open-controls.js';
import { refined } from '../crawl/refine.js';
import type { ReplayOptions, ReplayResult } from '../replay.js';
import { isOnKafka } from '../settings/runtime-choice.js';
import type { Topic } from '../settings/topic.js';
import { explainingFullDisk, Workspace } from '../folder/workspace.js';
import { Imports } from './imports.js';

type Options = Omit<ReplayOptions, 'sources'>;

/** A generation that has been built. */
export interface Built extends Pick<ReplayResult, 'seconds' | 'stages'> {
  readonly generation: Generation;
}

async function build(dir: string, generation: Generation, run: Omit<Run, 'from'>, options: Options): Promise<Built> {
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
async function replayOwn(dir: string, topic: Topic, options: Options): Promise<Built> {
  const generations = new Generations(dir);
  const capture = syncedPartOf(capturePath(dir), options.warn);
  // An earlier replay goes on if it was cut short, or is to be adopted.
  const generation = await generations.toBuild(
    topic,
    async (spare) => options.adopt || (await cursorOf(dir, spare)) < capture.end,
  );
  return build(dir, generation, { capture }, options);
}

async function replayInto(
  workspace: Workspace,
  sources: readonly string[],
  topic: Topic,
  options: Options,
): Promise<Built> {
  const { dir, capture, generations } = workspace;
  const before = generations.live;
  // Pages that are added under the live model join the live index.
  const generation = before?.fingerprint === topic.fingerprint ? before : await generations.toBuild(topic, () => true);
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
  return build(dir, generation, run, options);
}

/** Adds some sources to a crawl's capture, and builds a topic's generation. */
export async function buildGeneration(
  dir: string,
  sources: readonly string[],
  given: Topic,
  options: Options,
): Promise<Built> {
  if (isOnKafka(dir, options))
    return (await import('../cluster/replay.js')).buildOnCluster(sources, given, { ...options, sources, dir });
  const generations = new Generations(dir);
  async function settle(): Promise<Topic> {
    if (options.index) await generations.keepIndexesAt(options.index);
    return (await generations.topicFor(given, options, new FolderShelf(shelfPath(dir))))!;
  }
  return sources.length === 0
    ? explainingFullDisk(dir, async () => replayOwn(dir, await settle(), options))
    : Workspace.use(dir, async (workspace) => replayInto(workspace, sources, await settle(), options));
}

/** Replaces a generation by its refinement, if it has one, and gives whichever then stands. */
export async function refineGeneration(dir: string, rough: Generation, options: Options): Promise<Generation> {
  const generations = new Generations(dir);
  const topic = options.signal?.aborted ? undefined : await refined(dir, generations.topicOf(rough), options);
  if (!topic) return rough;
  const { live, previous } = readManifest(dir);
  const { generation } = await buildGeneration(dir, [], topic, { ...options, adopt: false });
  if (live !== rough.id) return generation;
  if (options.signal?.aborted) return rough;
  await withControls(dir, async (controls) => {
    await controls.adopt(generation.id);
    await controls.discard(rough.id, previous);
  });
  return generation;
}
