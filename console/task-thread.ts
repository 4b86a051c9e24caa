/** The thread of one of the console's long jobs. */
import { workerData } from 'node:worker_threads';
import { liveGenerationOf } from '../jobs/folder/collection.js';
import type { CrawlOptions } from '../jobs/crawl.js';
import { ownModelPath, ownModels, retrain } from '../jobs/labelling/retrain.js';
import { runForParent, type Watch } from '../jobs/thread.js';
import type { TopicOptions } from '../jobs/settings/topic.js';
import { isWithin } from '../learn/judge.js';

const { kind, input, dir } = workerData as Assignment;

/** The live topic, as far as some of the folder's own models know its labels. */
function topicFor(ids: readonly number[]): Pick<TopicOptions, 'topic' | 'minRelevance'> {
  const { labels, minRelevance } = liveGenerationOf(dir).focus;
  const models = ownModels(dir).filter(({ id }) => ids.includes(id));
  return {
    minRelevance,
    topic: labels.filter((topic) => models.every((model) => model.labels.some((label) => isWithin(label, topic)))),
  };
}

const JOBS = {
  crawl: async (options: Omit<CrawlOptions, 'dir'>, { signal }: Watch) =>
    (await import('../jobs/crawl.js')).crawl({ ...options, dir, signal }),
  train: (_: undefined, { onProgress }: Watch): Promise<unknown> => retrain({ dir, onProgress }),
  replay: async (model: number, { onProgress, signal }: Watch) =>
    (await import('../jobs/replay.js')).replay({
      sources: dir,
      model: ownModelPath(dir, model),
      ...topicFor([model]),
      signal,
      onProgress: ({ share = null }) => onProgress?.(share),
    }),
  compare: async (models: readonly number[], { signal }: Watch) =>
    (await import('../jobs/compare.js')).compare({
      sources: dir,
      models: models.map((id) => ownModelPath(dir, id)),
      ...topicFor(models),
      signal,
    }),
  adopt: async (generation: number | 'previous') => ({
    generation: await (await import('../jobs/adopt.js')).adopt({ dir, generation }),
  }),
  forget: async (target: string) => (await import('../jobs/forget.js')).forget({ dir, target }),
};

export type TaskKind = keyof typeof JOBS;
export type TaskInput<Kind extends TaskKind> = Parameters<(typeof JOBS)[Kind]>[0];

export interface Assignment {
  readonly kind: TaskKind;
  readonly input: unknown;
  readonly dir: string;
}

await runForParent((watch) => JOBS[kind](input as never, watch));
