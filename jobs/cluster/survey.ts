/** How far each stage of a crawl has come, by what the brokers and the workers say. */
import { progressOf, type Progress, type Readership } from '../../runtime/kafka/lag.js';
import { feedbackTopicOf, type Station } from '../../runtime/kafka/wiring.js';
import type { StageMetrics } from '../../schemas/metrics.js';
import type { ClusterCrawl } from './cluster-crawl.js';
import { analyserOf, wiringOf } from './flows.js';
import { sum } from './budget.js';

/** A consumer group that is, or is part of, a stage. */
export interface Post extends Readership {
  /** The name of its stage's meter. */
  readonly meter: string;
  /** The run cannot end while it lags. */
  readonly isAwaited: boolean;
}

export type Survey = readonly (Post & Progress)[];

export const meterOf = ({ name, generation }: Station): string => `${name} (generation ${generation})`;

/** The live generation's stages go by their bare names. */
export const stageNameOf = (meter: string, live: { readonly id: number } | undefined): string =>
  meter.replace(` (generation ${live?.id})`, '');

export const postOf = ({ layout }: ClusterCrawl, station: Station, isAwaited = true): Post => ({
  group: station.group,
  inputs: station.inputs,
  partitions: layout.partitions,
  meter: meterOf(station),
  isAwaited,
});

async function postsOf(crawl: ClusterCrawl): Promise<Post[]> {
  const { catalog, layout } = crawl;
  const [live, { following, active }] = [catalog.live.get(), catalog];
  if (!live) return [];
  const posts = layout.fetcherGroups.map((fetchers): Post => ({
    meter: 'frontier',
    group: layout.consumerGroupOf(fetchers),
    inputs: [layout.wants, feedbackTopicOf(layout, live.id)],
    partitions: layout.partitionsOfGroup(fetchers),
    counts: ({ topic, note }) => topic === layout.wants || note === String(live.adoption),
    isAwaited: true,
  }));
  for (const generation of active) {
    const isAwaited = following.some(({ id }) => id === generation.id);
    posts.push(...(await wiringOf(crawl, generation)).stations.map((station) => postOf(crawl, station, isAwaited)));
    if (generation.id === live.id) posts.push(postOf(crawl, (await analyserOf(crawl, generation)).station, false));
  }
  return posts;
}

export async function survey(crawl: ClusterCrawl, given?: readonly Post[]): Promise<Survey> {
  const posts = given ?? (await postsOf(crawl));
  const progress = await progressOf(crawl.offsets, posts);
  return posts.map((post, at) => ({ ...post, ...progress[at] }));
}

function combined(stage: string, parts: readonly StageMetrics[], seconds: number): StageMetrics {
  const worst = (which: 'median' | 'p95'): number => Math.max(0, ...parts.map(({ latencyMs }) => latencyMs[which]));
  const [pages, bytes] = [sum(parts, ({ pages }) => pages), sum(parts, ({ bytes }) => bytes)];
  return {
    stage,
    pages,
    bytes,
    pagesPerSecond: pages / seconds,
    bytesPerSecond: bytes / seconds,
    busySeconds: sum(parts, ({ busySeconds }) => busySeconds),
    latencyMs: { median: worst('median'), p95: worst('p95') },
    queueDepth: sum(parts, ({ queueDepth }) => queueDepth),
  };
}

/** Each stage over all its processes, in the present run. The latencies are those of the slowest process. */
export async function stagesIn(crawl: ClusterCrawl, posts: Survey, seconds: number): Promise<StageMetrics[]> {
  const { catalog, reports, offsets } = crawl;
  const run = catalog.run.get()?.id;
  const meters = reports.meters.all().flatMap((one) => (one.run === run ? one.stages : []));
  const manned = await Promise.all(
    posts.map(async (post) => ({ ...post, workers: await offsets.memberCount(post.group) })),
  );
  return [...new Set(['frontier', 'fetch', 'capture', ...posts.map(({ meter }) => meter)])].map((name) => {
    const parts = meters.filter(({ stage }) => stage === name);
    const stage = combined(stageNameOf(name, catalog.live.get()), parts, seconds);
    const isBesideFrontier = name === 'fetch' || name === 'capture';
    const own = manned.filter(({ meter }) => meter === (isBesideFrontier ? 'frontier' : name));
    const [lag, workers] = [sum(own, ({ lag }) => lag), sum(own, ({ workers }) => workers)];
    if (isBesideFrontier) return { ...stage, lag: 0, workers };
    // The meters of a fetcher that has died would go on counting its queue.
    return { ...stage, lag, workers, queueDepth: name === 'frontier' ? (reports.standing.get()?.waiting ?? 0) : lag };
  });
}

/** Deletes what has been read of the queues between stages. The capture and what is fed back are kept. */
export async function trimQueues({ topics }: ClusterCrawl, posts: Survey): Promise<void> {
  await topics.trim(
    posts.flatMap(({ inputs, reached }) => reached.filter(({ topic, offset }) => topic === inputs[0] && offset > 0)),
  );
}
