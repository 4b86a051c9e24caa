/** The stages that one process runs for a crawl. They start and stop as its generations come and go. */
import { firstValueFrom, merge, timer } from 'rxjs';
import { StationWorker } from '../../runtime/kafka/station-worker.js';
import { sharedController, together, unless } from '../../runtime/kafka/waiting.js';
import type { Station } from '../../runtime/kafka/wiring.js';
import { Metrics } from '../../runtime/metrics.js';
import { UsageError } from '../../schemas/errors.js';
import { didYouMean } from '../../schemas/suggest.js';
import type { RunOptions } from '../folder/indexer.js';
import type { ClusterCrawl } from './cluster-crawl.js';
import { analyserOf, wiringOf } from './flows.js';
import { publishMeters } from './meters.js';
import { listOf, type ProcessOptions } from './options.js';
import { meterOf, stageNameOf } from './survey.js';

export interface CrewOptions extends Omit<RunOptions, 'signal'> {
  readonly stages?: string | readonly string[];
  /** The crawl's folder. Where the index is kept there, only a process that has it can write that. */
  readonly dir?: string;
  /** Work for this generation alone. */
  readonly generation?: number;
}

/** Those of Dowser's own stages that not every generation has. */
const OPTIONAL = ['tokenize', 'encode', 'extract'];
const REVIEW_MS = 1000;

export class Crew {
  readonly metrics = new Metrics();
  readonly #names: readonly string[];

  constructor(
    private readonly crawl: ClusterCrawl,
    private readonly options: CrewOptions,
  ) {
    // The frontier and fetch always share a process.
    this.#names = listOf(options.stages ?? 'all').map((name) => (name === 'frontier' ? 'fetch' : name));
  }

  has(stage: string): boolean {
    return this.#names.includes(stage) || this.#names.includes('all');
  }

  /** `all` leaves the steering out, so that workers alone never go on with a crawl that was stopped. */
  get steers(): boolean {
    return this.#names.includes('steer');
  }

  /** Refuses a stage that the crawl cannot have, or that this process cannot run. */
  async check(): Promise<void> {
    const { crawl, options } = this;
    const wirings = await Promise.all(crawl.catalog.generations.all().map((generation) => wiringOf(crawl, generation)));
    const known = [
      ...new Set(['fetch', ...wirings.flatMap(({ stations }) => stations.map(({ name }) => name)), 'analyse', 'steer']),
    ];
    const stray = this.#names.find((name) => ![...known, ...OPTIONAL, 'all', 'none'].includes(name));
    if (stray)
      throw new UsageError(
        `The crawl ${crawl.layout.name} has no stage "${stray}". It has: ${known.join(', ')}.${didYouMean(stray, known)}`,
      );
    if (this.#names.includes('index') && !crawl.setup.index && !options.dir)
      throw new UsageError(
        `The crawl ${crawl.layout.name} keeps its index in its folder, where "dowser crawl" writes it. For index workers, begin a crawl with --index URL.`,
      );
  }

  /** Serves the process's metrics and health until `over`. */
  async monitor({ metrics = '0', onNews }: ProcessOptions, over: AbortSignal): Promise<void> {
    const { catalog, reports, brokers } = this.crawl;
    const { serveVitals } = await import('../../runtime/monitor.js');
    const server = await serveVitals(metrics, {
      stages: () =>
        this.metrics.snapshot().map((one) => ({ ...one, stage: stageNameOf(one.stage, catalog.live.get()) })),
      crawl: () => reports.standing.get()?.stages ?? [],
      trouble: () => brokers.troubles.lasting,
    });
    onNews?.(`Metrics are at ${server.url}/metrics, and health at ${server.url}/health.`);
    await unless([over], new Promise(() => {})).finally(() => server.close());
  }

  /** Runs the stages after the capture until `stop` aborts, or one fails. */
  readonly run = (stop: AbortSignal): Promise<void> =>
    together(stop, [
      this.crawl.listen,
      (over) => this.#supervise(over),
      (over) => publishMeters(this.crawl, this.metrics, over),
    ]);

  /** The stations that are this process's to run just now, each under a name that changes with its settings. */
  async #duties(): Promise<Map<string, Station>> {
    const { crawl, options } = this;
    const { catalog, setup } = crawl;
    const [run, live] = [catalog.run.get(), catalog.live.get()];
    const isOurs = ({ name }: Station): boolean => (name === 'index' && !setup.index ? !!options.dir : this.has(name));
    const duties = new Map<string, Station>();
    for (const generation of catalog.active.filter(({ id }) => id === (options.generation ?? id))) {
      const { stations } = await wiringOf(crawl, generation, options);
      const analyses = run && generation.id === live?.id && !options.generation && this.has('analyse');
      const analyser = analyses ? [(await analyserOf(crawl, generation)).station] : [];
      for (const station of [...stations.filter(isOurs), ...analyser]) duties.set(JSON.stringify(station), station);
    }
    return duties;
  }

  async #supervise(over: AbortSignal): Promise<void> {
    const onDuty = new Map<string, AbortController>();
    const working = new Set<Promise<unknown>>();
    const failures: unknown[] = [];
    const start = (station: Station): AbortController => {
      const relief = sharedController();
      const work = StationWorker.run(
        this.crawl,
        station,
        this.metrics.of(meterOf(station)),
        this.options,
        relief.signal,
      )
        .catch((error: unknown) => relief.signal.aborted || failures.push(error))
        .finally(() => working.delete(work));
      working.add(work);
      return relief;
    };
    try {
      while (failures.length === 0) {
        const news = firstValueFrom(merge(this.crawl.catalog.changes, timer(REVIEW_MS)));
        const duties = await this.#duties();
        for (const [duty, relief] of onDuty) if (!duties.has(duty) && onDuty.delete(duty)) relief.abort();
        for (const [duty, station] of duties) if (!onDuty.has(duty)) onDuty.set(duty, start(station));
        await unless([over], news);
      }
      throw failures[0];
    } finally {
      for (const relief of onDuty.values()) relief.abort();
      await Promise.all(working);
    }
  }
}
