import { randomUUID } from 'node:crypto';
import { ignoring, pause, together } from '../../runtime/kafka/waiting.js';
import { seedWant } from '../../schemas/want.js';
import { indexAddressOf } from '../../store/folder.js';
import { makeLive } from '../../store/indexes.js';
import { openIndex, reading } from '../folder/collection.js';
import type { CrawlOptions, CrawlProgress, CrawlResult } from '../crawl.js';
import { DEFAULT_MAX_PAGES } from '../settings/fetch-options.js';
import { rememberSettings } from '../settings/last-settings.js';
import { summarizeIndex } from '../status.js';
import { withBearings } from '../settings/steering-options.js';
import type { Topic } from '../settings/topic.js';
import type { ClusterCrawl } from './cluster-crawl.js';
import { Crew } from './crew.js';
import { serveFetching } from './fetching.js';
import { subjectOf } from './flows.js';
import { ClusterGenerations } from './generations.js';
import { awaitLevel, building } from './level.js';
import { crawlFor, withBrokers } from './open.js';
import { sendWants } from './seeds.js';
import { sharedOf } from './shared-options.js';
import { serveSteering } from './steerer.js';

/** How long a stopped crawl goes on judging what it has fetched. What is left waits in its topics. */
const DRAIN_MS = 5000;
/** Workers are given this long to turn up before their lack is mentioned. */
const ABSENCE_SECONDS = 10;

/** Makes a topic's generation the live one. A new one first catches up with the capture. */
async function settleGeneration(crawl: ClusterCrawl, given: Topic | undefined, options: CrawlOptions): Promise<void> {
  const generations = new ClusterGenerations(crawl, options.dir);
  if (options.index) await generations.keepIndexesAt(options.index);
  const topic = await generations.topicFor(given, options, crawl.shelf);
  const { live } = generations;
  if (live && (!topic || topic.fingerprint === live.fingerprint)) return makeLive(indexAddressOf(options.dir, live.id));
  const generation = generations.spareFor(topic!) ?? (await generations.create(topic!));
  if (!live) return generations.adopt(generation);
  options.onNews?.('Judging the captured pages by the new topic.');
  await building(crawl, generation, options, async (over) => {
    await awaitLevel(crawl, generation, over);
    await generations.adopt(generation);
  });
}

/** The same command, given while its crawl runs, stands by. Any other begins a new run, and says so. */
async function beginRun(crawl: ClusterCrawl, options: CrawlOptions): Promise<boolean> {
  const { catalog, shelf } = crawl;
  const steered = await withBearings(options, shelf);
  const shared = sharedOf(steered);
  if (options.learnFrom)
    await (await import('../crawl/recording.js')).learnAhead(steered, subjectOf(crawl, catalog.following[0]), shelf);
  rememberSettings(options.dir, options);
  await crawl.catchUp();
  const standsBy = JSON.stringify(catalog.run.get()?.options) === JSON.stringify(shared) && (await crawl.isRunning());
  if (standsBy) options.onNews?.('Another process is steering this crawl. This one takes over if that one ends.');
  else await catalog.run.put({ id: randomUUID(), startedAt: Date.now(), options: shared });
  return !standsBy;
}

function progressOf({ catalog, reports }: ClusterCrawl): CrawlProgress {
  const { fetched = 0, waiting = 0, relevant = 0, relevantBefore = 0, stages = [] } = reports.standing.get() ?? {};
  const maxPages = catalog.run.get()?.options.maxPages ?? DEFAULT_MAX_PAGES;
  return { fetched, waiting, maxPages, relevant: Math.max(0, relevant - relevantBefore), stages };
}

/** Tells of the run until it has ended, whichever process steers it. */
async function follow(crawl: ClusterCrawl, { onProgress, onNews }: CrawlOptions, over: AbortSignal): Promise<void> {
  const { catalog, reports, layout } = crawl;
  for (let told, mentioned = ''; !reports.endOf(catalog.run.get()!.id) && (await pause(50, over));) {
    const standing = reports.standing.get();
    if (standing === told || standing?.run !== catalog.run.get()!.id) continue;
    told = standing;
    onProgress?.(progressOf(crawl));
    const lacking = [
      ...standing.unserved.map((group) => `fetch --group ${group}`),
      ...standing.stages.flatMap(({ stage, lag, workers }) => (lag && !workers && stage !== 'analyse' ? stage : [])),
    ].join(', ');
    if (standing.seconds < ABSENCE_SECONDS || lacking === mentioned) continue;
    mentioned = lacking;
    if (lacking)
      onNews?.(
        `Waiting for workers: ${lacking}. Start one with: dowser stage NAME --kafka BROKERS --name ${layout.name}`,
      );
  }
}

/** Tells whether this process saw the run to its end. */
async function run(crawl: ClusterCrawl, crew: Crew, options: CrawlOptions): Promise<boolean> {
  let hasEnded = false;
  const { brokers, catalog } = crawl;
  const stop = options.signal ?? brokers.closed;
  /** `failed` aborts if a stage of this process fails. */
  async function acquire(failed: AbortSignal): Promise<void> {
    await together(AbortSignal.any([stop, failed]), [
      async (over) => (hasEnded = await serveSteering(crawl, options, over)),
      (over) => follow(crawl, options, over),
      ...(crew.has('fetch') ? [(over: AbortSignal) => serveFetching(crawl, crew.metrics, options, over)] : []),
    ]);
    if (!stop.aborted || !crew.has('all')) return;
    const draining = AbortSignal.any([failed, AbortSignal.timeout(DRAIN_MS)]);
    await awaitLevel(crawl, catalog.following[0], draining).catch(ignoring(draining));
  }
  await together(brokers.closed, [crew.run, (over) => crew.monitor(options, over), acquire]);
  return hasEnded;
}

/**
 * As `crawl`, once its seeds and topic have been read. `checkNew` is called if the crawl has yet to begin. A process that
 * only `stoodBy` leaves the last touches to the other.
 */
export function crawlOnCluster(
  seeds: readonly string[],
  topic: Topic | undefined,
  options: CrawlOptions,
  checkNew = (): void => {},
): Promise<CrawlResult> {
  return withBrokers(options, async (brokers) => {
    const crawl = await crawlFor(brokers, options, checkNew);
    options.onNews?.(`The crawl's name on Kafka is ${crawl.layout.name}.`);
    await settleGeneration(crawl, topic, options);
    const crew = new Crew(crawl, options);
    await crew.check();
    await sendWants(crawl, seeds.map(seedWant));
    const isStopped = options.signal?.aborted;
    const hasBegun = !isStopped && (await beginRun(crawl, options));
    const hasEnded = !isStopped && (await run(crawl, crew, options));
    const { ending, seconds = 0 } = crawl.reports.standing.get() ?? {};
    return {
      ...progressOf(crawl),
      ending: (!options.signal?.aborted && ending) || 'stopped',
      seconds,
      ...(!hasBegun && !hasEnded && { stoodBy: true }),
      ...(await reading(await openIndex(options.dir), summarizeIndex)),
    };
  });
}
