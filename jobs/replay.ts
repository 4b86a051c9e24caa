import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { UsageError } from '../schemas/errors.js';
import type { StageMetrics } from '../schemas/metrics.js';
import type { Capture } from '../store/capture.js';
import { capturePath, isCrawlFolder, type Generation } from '../store/folder.js';
import { cursorOf, openIndex, reading } from './collection.js';
import { Indexer, type RunOptions } from './indexer.js';
import { readArchive, statOf } from './inputs.js';
import { checkLimits } from './limits.js';
import { inScratchFolder } from './scratch.js';
import { summarizeIndex, type Summary } from './status.js';
import { noTopic, settleTopic, type Topic, type TopicOptions } from './topic.js';
import { Workspace } from './workspace.js';

export interface ReplayOptions extends TopicOptions, RunOptions {
  /** A crawl's folder, or WARC files. */
  readonly sources: string | readonly string[];
  /** The folder to add the sources to, and to keep the new index in. A lone crawl is its own; WARC files have none. */
  readonly dir?: string;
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
  /** How many pages differ from the generation that was live, if there was one. */
  readonly changed: { readonly labels: number; readonly verdicts: number } | null;
  readonly seconds: number;
  readonly stages: readonly StageMetrics[];
}

/** An earlier replay of the same model goes on if it was cut short, or is to be adopted. Otherwise it is done afresh. */
async function generationFor(workspace: Workspace, topic: Topic, adopt: boolean): Promise<Generation> {
  const spare = workspace.spareFor(topic);
  // A user's classifier may answer differently with no change to its file.
  const isRepeatable = typeof topic.model !== 'string';
  if (spare && isRepeatable && (adopt || (await cursorOf(workspace.dir, spare)) < workspace.capture.end)) return spare;
  const generation = workspace.create(topic);
  if (spare) workspace.discard(spare);
  return generation;
}

async function copyInto(capture: Capture, sources: readonly string[], stop: AbortSignal): Promise<void> {
  for (const source of sources) {
    for await (const fetched of readArchive(source)) {
      if (!capture.hasRoom) await once(capture, 'room', { signal: stop }).catch(() => {});
      if (stop.aborted) return;
      await capture.append([fetched]);
    }
  }
}

async function replayIn(
  workspace: Workspace,
  imports: readonly string[],
  topic: Topic,
  options: ReplayOptions,
): Promise<ReplayResult> {
  const { dir, capture, live: before } = workspace;
  const { adopt = false, signal, onProgress } = options;
  // Pages that are added under the live model join the live index.
  const joinsLive = imports.length > 0 && before?.fingerprint === topic.fingerprint;
  const generation = joinsLive ? before : await generationFor(workspace, topic, adopt);
  const from = await cursorOf(dir, generation);

  const { seconds, stages } = await Indexer.use(workspace, generation, options, async (indexer) => {
    const committed = (cursor: number): void =>
      onProgress?.({ ...indexer.passed, share: imports.length > 0 ? undefined : cursor / capture.end });
    await indexer.run(from, (stop) => copyInto(capture, imports, stop), { committed }, signal);
    return { seconds: indexer.metrics.seconds, stages: indexer.metrics.snapshot() };
  });
  const finished = !signal?.aborted;
  if (finished && adopt) workspace.adopt(generation);

  return reading(openIndex(dir, generation), async (index) => ({
    finished,
    dir,
    generation: generation.id,
    live: workspace.live?.id === generation.id,
    ...(await summarizeIndex(index)),
    changed:
      before && !joinsLive ? await reading(openIndex(dir, before), (earlier) => index.differencesFrom(earlier)) : null,
    seconds,
    stages,
  }));
}

/** Passes captured pages through a model into a new index, fetching nothing. */
export async function replay(options: ReplayOptions): Promise<ReplayResult> {
  checkLimits(options);
  const sources = [options.sources].flat();
  const stray = sources.find((source) => statOf(source).isDirectory() && !isCrawlFolder(source));
  if (stray ?? sources.length === 0)
    throw new UsageError(`${stray ? `${stray} holds no crawl. ` : ''}Give a crawl's folder, or WARC files.`);
  const topic = await settleTopic(options);
  if (!topic) throw noTopic();

  const dir = options.dir ?? (sources.length === 1 && isCrawlFolder(sources[0]) ? sources[0] : undefined);
  if (dir) {
    return Workspace.use(dir, (workspace) => {
      const own = realpathSync(dir);
      const isOwn = (source: string): boolean =>
        realpathSync(source) === own || dirname(realpathSync(source)) === capturePath(own);
      return replayIn(
        workspace,
        sources.filter((source) => !isOwn(source)),
        topic,
        options,
      );
    });
  }
  if (options.adopt) throw new UsageError('--adopt needs a folder to keep the index in. Name one with --dir.');
  const result = await inScratchFolder((scratch) =>
    Workspace.use(scratch, (workspace) => replayIn(workspace, sources, topic, options)),
  );
  return { ...result, dir: null, live: false };
}
