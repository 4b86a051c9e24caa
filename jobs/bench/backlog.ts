/** Timing worker processes on Kafka as they work through a backlog. */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { range } from '../../runtime/kafka/places.js';
import { pause, together } from '../../runtime/kafka/waiting.js';
import { DowserError } from '../../schemas/errors.js';
import type { ClusterCrawl } from '../cluster/cluster-crawl.js';
import type { StageOptions } from '../cluster/stage.js';

export interface WorkerOptions extends StageOptions {
  /** That of the benchmark's server. */
  readonly port: number;
}

/** The work that a group has to do, and how much of it is done. */
export interface Backlog {
  readonly group: string;
  readonly size: number;
  done(): Promise<number>;
}

const SAMPLE_MS = 50;
/** The pace is taken between these shares of a backlog: after the workers have warmed up, and before one runs dry. */
const WINDOW = [0.15, 0.85];

async function worker(options: WorkerOptions, over: AbortSignal): Promise<void> {
  const child = fork(fileURLToPath(import.meta.resolve('./kafka-worker.js')), [JSON.stringify(options)]);
  over.addEventListener('abort', () => child.connected && child.disconnect());
  await once(child, 'exit');
  if (!over.aborted) throw new DowserError(`The benchmark's worker for ${String(options.stages)} failed.`);
}

/** Messages a second. A backlog too small to have a middle is timed from when the workers joined. */
async function paceOf(crawl: ClusterCrawl, backlog: Backlog, workers: number, over: AbortSignal): Promise<number> {
  await awaitWorkers(crawl, backlog, workers, over);
  const samples = [{ at: performance.now(), done: 0 }];
  while (samples.at(-1)!.done < backlog.size && (await pause(SAMPLE_MS, over))) {
    const done = await backlog.done();
    if (done > samples.at(-1)!.done) samples.push({ at: performance.now(), done });
  }
  over.throwIfAborted();
  const [first, last] = WINDOW.map((share) => samples.findIndex(({ done }) => done >= share * backlog.size));
  const [from, to] = [samples[first < last ? first : 0], samples[last]];
  return (1000 * (to.done - from.done)) / (to.at - from.at);
}

export async function awaitWorkers(
  crawl: ClusterCrawl,
  { group }: Backlog,
  workers: number,
  over: AbortSignal,
): Promise<void> {
  while ((await crawl.offsets.memberCount(group)) < workers && (await pause(SAMPLE_MS, over)));
}

/** Starts some workers, and gives their pace once they are through. */
export async function timeWorkers(
  crawl: ClusterCrawl,
  backlog: Backlog,
  workers: number,
  options: WorkerOptions,
): Promise<number> {
  let pace = 0;
  await together(crawl.brokers.closed, [
    async (over) => (pace = await paceOf(crawl, backlog, workers, over)),
    ...range(workers).map(() => (over: AbortSignal) => worker(options, over)),
  ]);
  return pace;
}
