import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { focusOn } from '../learn/judge.js';
import type { Device } from '../learn/model.js';
import { readResponse } from '../page/response.js';
import { UsageError } from '../schemas/errors.js';
import { CATCH_ALL } from '../schemas/focus.js';
import { pagesOf } from '../schemas/stage.js';
import type { Response } from '../schemas/topics.js';
import { gatherPages, generatePages } from './bench/corpus.js';
import { connectorTo, serving, wholeCrawlOf } from './bench/serving.js';
import { timeCapture, timeFetch, timeFrontier, timeIndexing } from './bench/stages.js';
import { crawl } from './crawl.js';
import { checkLimits } from './settings/limits.js';
import { inScratchFolder } from './scratch.js';
import { labelsOf } from './settings/topic.js';
import { train } from './train.js';

export interface BenchOptions {
  /** WARC files, crawls' folders or other inputs. Without any, pages are generated. */
  readonly inputs?: string | readonly string[];
  /** The most pages to use: 4,000 unless given. */
  readonly maxPages?: number;
  /** Without one, a default model is trained on some of the pages. */
  readonly model?: string;
  readonly threads?: number;
  readonly device?: Device;
  /** The milliseconds that the benchmark's server waits before each answer. */
  readonly latency?: number;
  /** Brokers, to measure over Kafka. `index` then names an Elasticsearch to index into. */
  readonly kafka?: string | readonly string[];
  readonly index?: string;
  readonly onProgress?: (doing: string) => void;
}

export interface Throughput {
  readonly pagesPerSecond: number;
  readonly bytesPerSecond: number;
  /** Over Kafka: the pages a second of a stage when a second process shares it. */
  readonly withTwoWorkers?: number;
}

export interface BenchResult {
  readonly pages: number;
  readonly bytes: number;
  readonly cores: number;
  /** Each by itself, on one thread. */
  readonly stages: readonly (Throughput & { readonly stage: string })[];
  /** A whole crawl of the pages from a server on loopback, which shares the cores. */
  readonly topology: Throughput;
  /** The slowest stage. */
  readonly bottleneck: string;
}

const EXAMPLES = 300;
const EXAMPLE_LENGTH = 20_000;

/** Only the model's cost is timed, so the labels are arbitrary. The words are the pages' own, so that they are all looked up. */
async function trainOn(dir: string, pages: readonly Response[]): Promise<string> {
  const [examples, out] = [join(dir, 'examples.jsonl'), join(dir, 'model')];
  const texts = pagesOf(await Promise.all([...pages.slice(0, EXAMPLES), ...generatePages(10)].map(readResponse))).map(
    ({ page }) => page.text.slice(0, EXAMPLE_LENGTH),
  );
  const rows = texts
    .filter(Boolean)
    .map((text, row) => JSON.stringify({ label: row % 2 ? CATCH_ALL : 'relevant', text }));
  writeFileSync(examples, rows.join('\n'));
  await train({ examples, out, device: 'cpu' });
  return out;
}

/** What a benchmark runs on. */
export interface Workload {
  readonly dir: string;
  readonly pages: readonly Response[];
  readonly model: string;
}

/** Pages a second. */
export interface Paces {
  readonly stages: ReadonlyMap<string, number>;
  readonly withTwoWorkers?: ReadonlyMap<string, number>;
  readonly topology: number;
}

function timeEmbedded({ dir, pages, model }: Workload, options: BenchOptions): Promise<Paces> {
  const { threads, device = 'auto', latency = 0, onProgress } = options;
  return serving(pages, latency, async (port) => {
    const [connect, focus] = [connectorTo(port), focusOn(await labelsOf(model), [], 0)];
    onProgress?.('Timing each stage');
    const { seconds, scored } = await timeIndexing(dir, pages, { model, device, focus });
    const timings = [
      ['frontier', await timeFrontier(dir, pages, scored.splice(0))] as const,
      ['fetch', await timeFetch(connect, pages)] as const,
      ['capture', await timeCapture(dir, pages)] as const,
      ...seconds,
    ];
    onProgress?.('Timing the whole topology');
    const whole = await crawl({ ...wholeCrawlOf(pages, model, port), dir: join(dir, 'crawl'), threads, device });
    return {
      stages: new Map(timings.map(([stage, taken]) => [stage, pages.length / taken])),
      topology: whole.fetched / whole.seconds,
    };
  });
}

/** Measures each stage's throughput, and the whole topology's. Every page counts as relevant. */
export async function bench(options: BenchOptions = {}): Promise<BenchResult> {
  checkLimits(options);
  const { maxPages = 4000, kafka, onProgress } = options;
  if (options.index && !kafka) throw new UsageError('--index needs --kafka.');
  const onKafka = kafka === undefined ? undefined : await import('./bench/kafka.js');
  await onKafka?.checkBrokers(options);
  const inputs = [options.inputs ?? []].flat();
  const pages = inputs.length > 0 ? await gatherPages(inputs, maxPages) : generatePages(maxPages);
  const bytes = pages.reduce((sum, { body }) => sum + body.length, 0);
  const throughput = (pagesPerSecond: number): Throughput => ({
    pagesPerSecond,
    bytesPerSecond: (pagesPerSecond * bytes) / pages.length,
  });

  const { stages, withTwoWorkers, topology } = await inScratchFolder(async (dir) => {
    onProgress?.('Preparing the model');
    const model = resolve(options.model ?? (await trainOn(dir, pages)));
    return (onKafka?.timeOnKafka ?? timeEmbedded)({ dir, pages, model }, options);
  });
  return {
    pages: pages.length,
    bytes,
    cores: availableParallelism(),
    stages: [...stages].map(([stage, pace]) => ({
      stage,
      ...throughput(pace),
      ...(withTwoWorkers?.has(stage) && { withTwoWorkers: withTwoWorkers.get(stage) }),
    })),
    topology: throughput(topology),
    bottleneck: [...stages].reduce((slowest, timing) => (timing[1] < slowest[1] ? timing : slowest))[0],
  };
}
