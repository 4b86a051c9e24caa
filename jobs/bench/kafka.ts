/** Each stage by itself over Kafka, in processes of its own. A stage works through a backlog, and its offsets tell its pace. */
import { announce } from '../../runtime/kafka/codec.js';
import { DEFAULT_GROUP, prefixOf } from '../../runtime/kafka/layout.js';
import { partitionsOf } from '../../runtime/kafka/places.js';
import { together } from '../../runtime/kafka/waiting.js';
import { feedbackTopicOf } from '../../runtime/kafka/wiring.js';
import type { Response } from '../../schemas/topics.js';
import { seedWant } from '../../schemas/want.js';
import { indexAddressOf } from '../../store/folder.js';
import { dropIndex } from '../../store/indexes.js';
import type { BenchOptions, Paces, Workload } from '../bench.js';
import { sum } from '../cluster/budget.js';
import { CAPTURE_SCHEMAS, captureMessage } from '../cluster/capture.js';
import type { ClusterCrawl } from '../cluster/cluster-crawl.js';
import { crawlOnCluster } from '../cluster/crawl.js';
import { wiringOf } from '../cluster/flows.js';
import { ClusterGenerations } from '../cluster/generations.js';
import { crawlFor, withBrokers } from '../cluster/open.js';
import { sendWants } from '../cluster/seeds.js';
import { serveSteering } from '../cluster/steerer.js';
import { inScratchFolder } from '../scratch.js';
import { settleTopic, type Topic } from '../settings/topic.js';
import { awaitWorkers, timeWorkers, type WorkerOptions } from './backlog.js';
import { copiesOf, spreadOut } from './corpus.js';
import { PLAIN_FETCHING, serving, wholeCrawlOf } from './serving.js';

interface KafkaBench extends BenchOptions {
  readonly topic: Topic;
  /** That of the benchmark's server. */
  readonly port: number;
}

const EVERY_PAGE = { maxPages: Number.MAX_SAFE_INTEGER, maxLag: Number.MAX_SAFE_INTEGER };
/** The pages pass this many times, so that even a quick stage works for some seconds. */
const ROUNDS = 4;
/** Divided by the server's latency, the pages that keep one fetcher busy for about 15 seconds. */
const SLOW_PAGES_A_MS = 1e6;

/** Runs a job on a new crawl, and then deletes that from Kafka and from the search server. */
function inScratchCrawl<T>(bench: KafkaBench, job: (crawl: ClusterCrawl, dir: string) => Promise<T>): Promise<T> {
  return inScratchFolder((dir) =>
    withBrokers(bench, async (brokers) => {
      const crawl = await crawlFor(brokers, { kafka: bench.kafka, dir }, () => {});
      const generations = new ClusterGenerations(crawl, dir);
      try {
        if (bench.index) await generations.keepIndexesAt(bench.index);
        await generations.create(bench.topic);
        await crawl.catalog.run.put({
          id: 'bench',
          startedAt: Date.now(),
          options: { ...EVERY_PAGE, ...PLAIN_FETCHING },
        });
        await announce(crawl.shelf, CAPTURE_SCHEMAS);
        return await job(crawl, dir);
      } finally {
        for (const { id } of generations.all) await dropIndex(indexAddressOf(dir, id));
        await crawl.topics.remove(prefixOf(crawl.layout.name));
      }
    }),
  );
}

const workerOf = (
  { kafka, threads = 1, device, port }: KafkaBench,
  { layout }: ClusterCrawl,
  stages: string,
): WorkerOptions => ({
  kafka,
  name: layout.name,
  stages,
  threads,
  device,
  port,
});

/** The pages a second of the capture, and of each stage that comes after it. */
function timeStages(bench: KafkaBench, pages: readonly Response[], workers: number): Promise<Map<string, number>> {
  return inScratchCrawl(bench, async (crawl, dir) => {
    const { layout, offsets, sender, catalog } = crawl;
    const start = performance.now();
    await sender.send(pages.map((page) => captureMessage(layout, page)));
    const paces = new Map(workers === 1 ? [['capture', (1000 * pages.length) / (performance.now() - start)]] : []);

    const [generation] = catalog.following;
    const frontier = {
      name: 'frontier',
      group: layout.consumerGroupOf(DEFAULT_GROUP),
      inputs: [feedbackTopicOf(layout, generation.id)],
      isSingle: false,
    };
    for (const { name: stage, group, inputs, isSingle } of [
      ...(await wiringOf(crawl, generation)).stations,
      frontier,
    ]) {
      if (isSingle && workers > 1) continue;
      const partitions = partitionsOf(inputs, layout.partitions);
      const size = sum(await offsets.ends(partitions), ({ offset }) => offset);
      const done = async (): Promise<number> =>
        sum(await offsets.resumptions(group, partitions), ({ offset }) => offset);
      paces.set(
        stage,
        await timeWorkers(crawl, { group, size, done }, workers, {
          ...workerOf(bench, crawl, stage),
          dir: stage === 'index' ? dir : undefined,
        }),
      );
    }
    return paces;
  });
}

/** The pages a second that reach the capture. This process steers, and no later stage runs. */
function timeFetchers(bench: KafkaBench, pages: readonly Response[], workers: number): Promise<number> {
  return inScratchCrawl(bench, async (crawl) => {
    const { layout, offsets } = crawl;
    const partitions = partitionsOf([layout.capture], layout.partitions);
    const done = async (): Promise<number> => sum(await offsets.ends(partitions), ({ offset }) => offset);
    const backlog = { group: layout.consumerGroupOf(DEFAULT_GROUP), size: pages.length, done };
    await sendWants(
      crawl,
      pages.map(({ visit }) => seedWant(visit.url)),
    );
    let pace = 0;
    await together(crawl.brokers.closed, [
      async () => (pace = await timeWorkers(crawl, backlog, workers, workerOf(bench, crawl, 'fetch'))),
      async (over) => {
        await awaitWorkers(crawl, backlog, workers, over);
        await serveSteering(crawl, {}, over);
      },
    ]);
    return pace;
  });
}

export const checkBrokers = (options: BenchOptions): Promise<void> => withBrokers(options, () => Promise.resolve());

export async function timeOnKafka({ pages, model }: Workload, options: BenchOptions): Promise<Paces> {
  const { latency = 0, threads, device, onProgress } = options;
  const topic = (await settleTopic({ model, minRelevance: 0 }))!;
  const many = copiesOf(pages, ROUNDS);
  const toFetch = spreadOut(many.slice(0, Math.ceil(SLOW_PAGES_A_MS / latency)));
  return serving([...pages, ...toFetch], latency, async (port) => {
    const bench = { ...options, topic, port };
    async function timeEach(workers: number): Promise<Map<string, number>> {
      onProgress?.(`Timing each stage with ${workers === 1 ? 'one worker' : 'two workers'}`);
      return new Map([
        ['fetch', await timeFetchers(bench, toFetch, workers)],
        ...(await timeStages(bench, many, workers)),
      ]);
    }
    const [stages, withTwoWorkers] = [await timeEach(1), await timeEach(2)];
    onProgress?.('Timing the whole topology');
    const whole = await inScratchCrawl(bench, (_, dir) =>
      crawlOnCluster(
        pages.map(({ visit }) => visit.url),
        undefined,
        { ...wholeCrawlOf(pages, model, port), dir, threads, device },
      ),
    );
    return { stages, withTwoWorkers, topology: whole.fetched / whole.seconds };
  });
}
