import { fromEvent } from 'rxjs';
import type { Forgotten } from '../../frontier/forget.js';
import type { Ledger } from '../../frontier/ledger.js';
import { Metrics } from '../../runtime/metrics.js';
import type { Parcel } from '../../runtime/parcel.js';
import type { Scored } from '../../schemas/topics.js';
import type { Capture } from '../../store/capture.js';
import { frontierPath } from '../../store/folder.js';
import { FrontierStore } from '../../store/frontier-store.js';
import type { Shelf } from '../../store/shelf.js';
import type { ModelSettings } from '../../topology.js';
import type { FetchOptions } from '../settings/fetch-options.js';
import { Fetching, now, type FetchEnding } from './fetching.js';
import { Steering } from './steering.js';

export interface FetchFolder {
  readonly dir: string;
  readonly capture: Capture;
  readonly shelf: Shelf;
}

/** Fetching into a folder: it keeps the frontier's database in step with the capture. */
export class Fetcher {
  readonly ledger: Ledger;
  /** The capture's position up to which the pages' links have come back; all of it, if none are expected. */
  scored = Infinity;
  readonly #fetching: Fetching;
  #fetched: number;
  /** Nothing is fetched until the capture is scored up to here, or old priorities would steer. */
  #backlogEnd = 0;
  #generation: number;

  private constructor(
    private readonly store: FrontierStore,
    private readonly steering: Steering,
    private readonly capture: Capture,
    seeds: readonly string[],
    options: FetchOptions,
    metrics: Metrics,
  ) {
    const ledger = (this.ledger = steering.ledger);
    const ranBefore = Object.values(ledger.counts).some(Boolean);
    const cursors = store.cursors();
    steering.addSeeds(seeds);
    for (const { fetched } of capture.read(cursors.fetched))
      if (fetched && fetched.visit.purpose !== 'robots') ledger.recover(fetched);
    ledger.retryFailed();
    this.#fetched = capture.end;
    this.#generation = cursors.generation;
    this.#fetching = new Fetching(store, steering, options, {
      log: capture,
      metrics,
      changes: fromEvent(capture, 'room'),
      hasRoom: () => capture.hasRoom && this.scored >= this.#backlogEnd,
      isScored: () => this.scored >= capture.end,
      settled: (cursor) => (this.#fetched = Math.max(this.#fetched, cursor)),
      lastRunEndedAt: ranBefore ? now() : undefined,
    });
    metrics.of('capture').queueDepth = () => capture.backlog;
  }

  /** Opens a folder's frontier, brings it up to the capture's end, and adds the seeds. */
  static async open(
    { dir, capture, shelf }: FetchFolder,
    seeds: readonly string[] = [],
    options: FetchOptions = {},
    metrics = new Metrics(),
  ): Promise<Fetcher> {
    const store = new FrontierStore(frontierPath(dir));
    try {
      return new Fetcher(store, await Steering.open(store, shelf, options), capture, seeds, options, metrics);
    } catch (error) {
      store.close();
      throw error;
    }
  }

  /** Expects links from a generation, before a run or during one. One that has not steered scores the whole capture again. */
  async steerBy(generation: number, settings: Pick<ModelSettings, 'model' | 'focus'>): Promise<void> {
    this.scored = generation === this.#generation ? this.#scoredSoFar : 0;
    this.#generation = generation;
    this.#backlogEnd = this.capture.end;
    await this.steering.steerBy(settings);
  }

  readonly learn = ({ items, bytes, cursor }: Parcel<Scored>): void => {
    this.scored = Math.max(this.scored, cursor);
    this.#fetching.learn(items, bytes);
  };

  run(stop: AbortSignal): Promise<FetchEnding | undefined> {
    return this.#fetching.run(stop);
  }

  addSeeds(urls: readonly string[]): void {
    this.steering.addSeeds(urls);
  }

  pause(isPaused: boolean): void {
    this.#fetching.pause(isPaused);
  }

  forget(forgotten: Forgotten): Promise<void> {
    return this.#fetching.forget(forgotten);
  }

  /** Call this only with the capture synced. */
  commit(): void {
    this.steering.commit({ fetched: this.#fetched, scored: this.#scoredSoFar, generation: this.#generation });
  }

  async close(): Promise<void> {
    await this.steering.close().finally(() => this.store.close());
  }

  get #scoredSoFar(): number {
    return this.scored < Infinity ? this.scored : this.store.cursors().scored;
  }
}
