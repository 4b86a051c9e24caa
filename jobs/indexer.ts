import { setTimeout } from 'node:timers/promises';
import type { Device } from '../learn/model.js';
import { Embedded, type EmbeddedOptions } from '../runtime/embedded.js';
import type { Metrics } from '../runtime/metrics.js';
import { parcelsOf } from '../runtime/parcel.js';
import { isOutcome, type Indexed, type Response } from '../schemas/topics.js';
import { shelfPath, type Generation } from '../store/folder.js';
import { indexing, slice } from '../topology.js';
import type { Workspace } from './workspace.js';

export interface RunOptions {
  /** How many threads clean and classify pages: one a core unless given. */
  readonly threads?: number;
  readonly device?: Device;
  /** Stops the run cleanly. Running it again goes on from there. */
  readonly signal?: AbortSignal;
}

export interface Checkpoints {
  /** Called once the capture is on the disk, to commit what else points into it. */
  readonly synced?: () => void;
  /** Called once the index has committed too. */
  readonly committed?: (cursor: number) => void;
}

const CHECKPOINT_MS = 1000;

/** Follows the capture through one generation's model into its index, and commits as it goes. */
export class Indexer {
  /** The visits that passed in this run, and the relevant pages among them. */
  readonly passed = { visits: 0, relevant: 0 };
  /** The capture's position that has reached the index. */
  cursor = 0;

  private constructor(
    private readonly workspace: Workspace,
    private readonly runtime: Embedded<Response, Indexed>,
  ) {}

  /** Starts the threads, runs a job with them, and stops them. */
  static async use<T>(
    workspace: Workspace,
    generation: Generation,
    options: RunOptions & EmbeddedOptions,
    job: (indexer: Indexer) => Promise<T>,
  ): Promise<T> {
    const runtime = await Embedded.start(slice(indexing, workspace.settingsOf(generation, options.device ?? 'auto')), {
      ...options,
      shelf: shelfPath(workspace.dir),
    });
    try {
      return await job(new Indexer(workspace, runtime));
    } finally {
      await runtime.close();
    }
  }

  get metrics(): Metrics {
    return this.runtime.metrics;
  }

  /**
   * Indexes the capture from a position on, while `feed` adds to it, and ends when both are done. `feed` is told when
   * to stop. After a failure nothing more is committed, so the next run starts from the last checkpoint.
   */
  async run(
    from: number,
    feed: (stop: AbortSignal) => Promise<void>,
    checkpoints: Checkpoints,
    signal?: AbortSignal,
  ): Promise<void> {
    const { capture } = this.workspace;
    const over = new AbortController();
    const stop = AbortSignal.any(signal ? [signal, over.signal] : [over.signal]);
    this.cursor = from;

    const feeding = feed(stop).finally(() => capture.seal());
    const following = this.#follow(stop);
    const committing = (async () => {
      while (await setTimeout(CHECKPOINT_MS, true, { signal: over.signal }).catch(() => false))
        await this.#checkpoint(checkpoints);
    })();
    try {
      await Promise.race([Promise.all([feeding, following]), committing]);
    } finally {
      over.abort();
      await Promise.allSettled([feeding, committing]);
    }
    await committing;
    await this.#checkpoint(checkpoints);
  }

  async #follow(stop: AbortSignal): Promise<void> {
    const { capture } = this.workspace;
    for await (const { items, cursor } of this.runtime.run(parcelsOf(capture.follow(this.cursor)))) {
      this.cursor = cursor;
      this.passed.visits += items.length;
      for (const item of items) if (!isOutcome(item) && item.verdict === 'relevant') this.passed.relevant++;
      // What this run fetched is soon done. What was there before it may take hours.
      if (stop.aborted && cursor < capture.endAtOpening) break;
    }
  }

  async #checkpoint({ synced, committed }: Checkpoints): Promise<void> {
    const { capture } = this.workspace;
    await capture.flush();
    // Nothing may be appended between the sync and the commits, so these lines do not yield.
    capture.sync();
    const { cursor } = this;
    synced?.();
    await this.runtime.commit(cursor);
    committed?.(cursor);
  }
}
