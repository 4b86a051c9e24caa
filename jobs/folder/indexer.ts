import { setTimeout } from 'node:timers/promises';
import type { Device } from '../../learn/model.js';
import { Embedded, type EmbeddedOptions } from '../../runtime/embedded.js';
import type { Metrics } from '../../runtime/metrics.js';
import { parcelsOf } from '../../runtime/parcel.js';
import { isOutcome, type Indexed, type Response } from '../../schemas/topics.js';
import type { Followed } from '../../store/capture.js';
import { indexAddressOf, shelfPath, type Generation } from '../../store/folder.js';
import { indexing, slice } from '../../topology.js';
import { Generations, modelPathOf } from './generations.js';

export interface RunOptions {
  /** How many threads clean and classify pages: one a core unless given. */
  readonly threads?: number;
  readonly device?: Device;
  /** Stops the run cleanly. Running it again goes on from there. */
  readonly signal?: AbortSignal;
}

export interface Run {
  readonly capture: Followed;
  /** The capture's position to start from. */
  readonly from: number;
  /** Adds to the capture meanwhile, and is told when to stop. */
  readonly feed?: (stop: AbortSignal) => Promise<unknown>;
  /** Called once the capture is on the disk, to commit what else points into it. */
  readonly synced?: () => void;
  /** Called once the index has committed too. */
  readonly committed?: (cursor: number) => void | Promise<void>;
  /** Whether someone is waiting for a checkpoint. */
  readonly isUrgent?: () => boolean;
  readonly signal?: AbortSignal;
}

const TICK_MS = 100;
const CHECKPOINT_MS = 1000;

/** Follows the capture through one generation's model into its index, and commits as it goes. */
export class Indexer {
  /** The visits that passed in this run; the relevant pages among them; and those of these that it added itself. */
  readonly passed = { visits: 0, relevant: 0, harvested: 0 };
  /** The capture's position that has reached the index. */
  cursor = 0;
  /** The capture's end when the run began. */
  backlogEnd = Infinity;

  private constructor(private readonly runtime: Embedded<Response, Indexed>) {}

  /** Starts the threads, runs a job with them, and stops them. */
  static async use<T>(
    dir: string,
    generation: Generation,
    options: RunOptions & EmbeddedOptions,
    job: (indexer: Indexer) => Promise<T>,
  ): Promise<T> {
    const { device = 'auto' } = options;
    const index = indexAddressOf(dir, generation.id);
    const settings = { ...generation, model: modelPathOf(dir, generation), device, index };
    const unlock = new Generations(dir).lock(generation);
    let runtime: Embedded<Response, Indexed> | undefined;
    try {
      runtime = await Embedded.start(slice(indexing, settings), { ...options, shelf: shelfPath(dir) });
      return await job(new Indexer(runtime));
    } finally {
      await runtime?.close();
      unlock();
    }
  }

  get metrics(): Metrics {
    return this.runtime.metrics;
  }

  /** Ends when the feed has, and all is indexed. After a failure nothing more is committed. */
  async run(run: Run): Promise<void> {
    const { capture, from, feed, signal } = run;
    const [fed, over] = [new AbortController(), new AbortController()];
    const stop = AbortSignal.any(signal ? [signal, over.signal] : [over.signal]);
    [this.cursor, this.backlogEnd] = [from, capture.end];

    const following = this.#follow(capture.follow(from, fed.signal), stop);
    const feeding = Promise.resolve(feed?.(stop)).finally(() => fed.abort());
    const committing = this.#keepCommitting(run, over.signal);
    try {
      await Promise.race([Promise.all([feeding, following]), committing]);
    } finally {
      over.abort();
      await Promise.allSettled([feeding, committing]);
    }
    await committing;
    await this.#checkpoint(run);
  }

  async #follow(entries: ReturnType<Followed['follow']>, stop: AbortSignal): Promise<void> {
    for await (const { items, cursor } of this.runtime.run(parcelsOf(entries))) {
      this.cursor = cursor;
      this.passed.visits += items.length;
      for (const item of items) {
        if (isOutcome(item) || item.verdict !== 'relevant') continue;
        this.passed.relevant++;
        if (item.visit.position >= this.backlogEnd) this.passed.harvested++;
      }
      // What this run fetched is soon done. What was there before it may take hours.
      if (stop.aborted && cursor < this.backlogEnd) break;
    }
  }

  async #keepCommitting(run: Run, signal: AbortSignal): Promise<void> {
    let due = performance.now() + CHECKPOINT_MS;
    while (await setTimeout(TICK_MS, true, { signal }).catch(() => false)) {
      if (performance.now() < due && !run.isUrgent?.()) continue;
      await this.#checkpoint(run);
      due = performance.now() + CHECKPOINT_MS;
    }
  }

  async #checkpoint({ capture, synced, committed }: Run): Promise<void> {
    await capture.flush();
    // Nothing may be appended between the sync and the commits, so these lines do not yield.
    capture.sync();
    const { cursor } = this;
    synced?.();
    await this.runtime.commit(cursor);
    await committed?.(cursor);
  }
}
