import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { buildConnector } from 'undici';
import { focusOn } from '../learn/judge.js';
import type { Device } from '../learn/model.js';
import { readResponse } from '../page/response.js';
import { CATCH_ALL } from '../schemas/focus.js';
import { pagesOf } from '../schemas/stage.js';
import type { Response } from '../schemas/topics.js';
import { gatherPages, generatePages } from './bench/corpus.js';
import { timeCapture, timeFetch, timeFrontier, timeIndexing } from './bench/stages.js';
import { crawl } from './crawl.js';
import { checkLimits } from './limits.js';
import { inScratchFolder } from './scratch.js';
import { labelsOf } from './topic.js';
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
  readonly onProgress?: (doing: string) => void;
}

export interface Throughput {
  readonly pagesPerSecond: number;
  readonly bytesPerSecond: number;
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
  const texts = pagesOf([...pages.slice(0, EXAMPLES), ...generatePages(10)].map(readResponse)).map(({ page }) =>
    page.text.slice(0, EXAMPLE_LENGTH),
  );
  const rows = texts
    .filter(Boolean)
    .map((text, row) => JSON.stringify({ label: row % 2 ? CATCH_ALL : 'relevant', text }));
  writeFileSync(examples, rows.join('\n'));
  await train({ examples, out, device: 'cpu' });
  return out;
}

/** Every connection goes to the benchmark's server, whatever its host, so nothing leaves the machine. */
async function serving<T>(
  pages: readonly Response[],
  job: (connect: buildConnector.connector) => Promise<T>,
): Promise<T> {
  const server = new Worker(new URL(import.meta.resolve('./bench/server.js')), { workerData: pages });
  try {
    const [port] = (await once(server, 'message')) as [number];
    const connect = buildConnector({});
    return await job((_, done) => connect({ hostname: '127.0.0.1', protocol: 'http:', port: String(port) }, done));
  } finally {
    await server.terminate();
  }
}

/** Measures each stage's throughput, and the whole topology's. Every page counts as relevant. */
export async function bench(options: BenchOptions = {}): Promise<BenchResult> {
  checkLimits(options);
  const { maxPages = 4000, threads, device = 'auto', onProgress } = options;
  const inputs = [options.inputs ?? []].flat();
  const pages = inputs.length > 0 ? await gatherPages(inputs, maxPages) : generatePages(maxPages);
  const bytes = pages.reduce((sum, { body }) => sum + body.length, 0);
  const throughput = (seconds: number): Throughput => ({
    pagesPerSecond: pages.length / seconds,
    bytesPerSecond: bytes / seconds,
  });

  return inScratchFolder(async (dir) => {
    onProgress?.('Preparing the model');
    const model = resolve(options.model ?? (await trainOn(dir, pages)));
    const focus = focusOn(await labelsOf(model), [], 0);
    return serving(pages, async (connect) => {
      onProgress?.('Timing each stage');
      const { seconds, scored } = await timeIndexing(dir, pages, { model, device, focus });
      const timings = [
        ['frontier', await timeFrontier(dir, pages, scored.splice(0))] as const,
        ['fetch', await timeFetch(connect, pages)] as const,
        ['capture', await timeCapture(dir, pages)] as const,
        ...seconds,
      ];
      onProgress?.('Timing the whole topology');
      const seeds = pages.map(({ visit }) => visit.url);
      const whole = await crawl({
        dir: join(dir, 'crawl'),
        seeds,
        model,
        minRelevance: 0,
        delay: 0,
        maxPages: pages.length,
        connect,
        threads,
        device,
      });
      return {
        pages: pages.length,
        bytes,
        cores: availableParallelism(),
        stages: timings.map(([stage, taken]) => ({ stage, ...throughput(taken) })),
        topology: throughput((whole.seconds * pages.length) / whole.fetched),
        bottleneck: timings.reduce((slowest, timing) => (timing[1] > slowest[1] ? timing : slowest))[0],
      };
    });
  });
}
