import { announce } from '../../runtime/kafka/codec.js';
import { together } from '../../runtime/kafka/waiting.js';
import type { Fetched } from '../../schemas/topics.js';
import { sizeOf } from '../../store/capture.js';
import type { Generation } from '../../store/folder.js';
import { openIndex, reading } from '../folder/collection.js';
import type { ReplayOptions } from '../replay.js';
import type { Built } from '../replay/build.js';
import { Imports } from '../replay/imports.js';
import { summarizeIndex } from '../status.js';
import type { Topic } from '../settings/topic.js';
import { sum } from './budget.js';
import { CAPTURE_SCHEMAS, captureMessage } from './capture.js';
import type { ClusterCrawl } from './cluster-crawl.js';
import { ClusterGenerations } from './generations.js';
import { awaitLevel, building } from './level.js';
import { crawlFor, withBrokers } from './open.js';
import { stageNameOf, type Survey } from './survey.js';

type Options = ReplayOptions & { readonly dir: string };

const IMPORT_BYTES = 4 * 2 ** 20;
const PROGRESS_MS = 1000;

/** Appends archives to the capture a few megabytes at a time, and notes how far that has come. */
async function importInto(
  crawl: ClusterCrawl,
  sources: readonly string[],
  generation: Generation,
  options: Options,
  stop: AbortSignal,
): Promise<void> {
  const gathered: Fetched[] = [];
  let bytes = 0;
  async function flush(): Promise<void> {
    bytes = 0;
    await crawl.sender.send(gathered.splice(0).map((fetched) => captureMessage(crawl.layout, fetched)));
    await imports.note(imports.done);
  }
  async function append(batch: readonly Fetched[]): Promise<void> {
    if (bytes >= IMPORT_BYTES) await flush();
    gathered.push(...batch);
    bytes += sum(batch, sizeOf);
  }
  const imports: Imports = new Imports({ dir: options.dir, shelf: crawl.shelf, append }, sources, generation, options);
  await announce(crawl.shelf, CAPTURE_SCHEMAS);
  await imports.run(stop);
  await flush();
}

function progressTeller(generation: Generation, { dir, onProgress }: Options): (posts: Survey) => Promise<void> {
  let toldAt = performance.now();
  return async (posts) => {
    if (!onProgress || performance.now() - toldAt < PROGRESS_MS) return;
    const { total, relevant } = await reading(openIndex(dir, generation), summarizeIndex);
    const [captured, lag] = [sum(posts[0].ends, ({ offset }) => offset), sum(posts, ({ lag }) => lag)];
    onProgress({ visits: total, relevant, share: Math.max(0, 1 - lag / captured) });
    toldAt = performance.now();
  };
}

/** Adds some sources to a cluster's capture, and builds a topic's generation from the start of it. A crawl may be running. */
export function buildOnCluster(sources: readonly string[], given: Topic, options: Options): Promise<Built> {
  return withBrokers(options, async (brokers) => {
    const crawl = await crawlFor(brokers, options, () => {});
    const generations = new ClusterGenerations(crawl, options.dir);
    if (options.index) await generations.keepIndexesAt(options.index);
    const before = generations.live;
    const topic = (await generations.topicFor(given, options, crawl.shelf))!;
    const isAdding = sources.length > 0;
    // Pages that are added under the live model join the live index.
    const joinsLive = isAdding && before?.fingerprint === topic.fingerprint;
    const goesOn = ({ id }: Generation): boolean =>
      Boolean(isAdding || options.adopt || crawl.catalog.building.get(id));
    const generation = joinsLive ? before : await generations.toBuild(topic, goesOn);

    let speed: Pick<Built, 'seconds' | 'stages'> = { seconds: 0, stages: [] };
    await building(crawl, generation, options, async (stop, crew) => {
      async function build(over: AbortSignal): Promise<void> {
        if (isAdding) await importInto(crawl, sources, generation, options, over);
        await awaitLevel(crawl, generation, over, progressTeller(generation, options));
      }
      await together(stop, [build, (over) => crew.monitor(options, over)]);
      const stages = crew.metrics.snapshot().map((one) => ({ ...one, stage: stageNameOf(one.stage, generation) }));
      speed = { seconds: crew.metrics.seconds, stages };
    });
    return { generation, ...speed };
  });
}
