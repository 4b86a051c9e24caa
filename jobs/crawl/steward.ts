import { once } from 'node:events';
import type { Metrics } from '../../runtime/metrics.js';
import { messageOf } from '../../schemas/errors.js';
import { visitAt } from '../../store/capture-reader.js';
import { capturePath, readManifest, type Generation } from '../../store/folder.js';
import { cursorOf, liveGenerationOf } from '../folder/collection.js';
import { forgetIn } from '../folder/erase.js';
import type { Fetcher } from './fetcher.js';
import { modelPathOf } from '../folder/generations.js';
import { Indexer, type RunOptions } from '../folder/indexer.js';
import { Orders, type Placed } from '../folder/orders.js';
import { nextMilestone, refined, type RefineOptions } from './refine.js';
import { FolderInUse, Workspace } from '../folder/workspace.js';

/** The orders that need no change of shift. */
const SERVED_AT_ONCE = ['pause', 'seed', 'rejudge'] as const;

/** The fetching that goes on meanwhile. */
export interface Crawling {
  readonly fetcher: Fetcher;
  readonly metrics: Metrics;
  /** Called about once a second, with the relevant pages that this run has fetched. */
  readonly onCheckpoint: (harvested: number) => void;
}

/**
 * Keeps a folder's live index level with its capture, and carries out the orders on its shelf. It works in shifts, each
 * with one generation. An order to adopt or forget ends a shift, and so does refining the model; fetching goes on into the next.
 */
export class Steward {
  readonly #orders: Orders;
  readonly #over = new AbortController();
  readonly #stop: AbortSignal;
  /** The generations that an order has replaced in this run. */
  readonly #left = new Set<number>();
  #fetching: ReturnType<Fetcher['run']> | undefined;
  #harvested = 0;
  /** How many pages there were when the model was last refined, and whether fetching is held until it is again. */
  #refinedAt = 0;
  #isRefining = false;
  paused = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly options: RunOptions & RefineOptions,
    private readonly crawling?: Crawling,
  ) {
    this.#orders = new Orders(workspace.shelf);
    this.#stop = AbortSignal.any([this.#over.signal, ...(options.signal ? [options.signal] : [])]);
  }

  /** Starts with a generation, which becomes live once it has caught up. Gives why fetching ended, unless it was stopped. */
  async run(first: Generation): ReturnType<Fetcher['run']> {
    const { dir, generations } = this.workspace;
    try {
      // A pause that outlived its run is void.
      for (const order of this.#orders.open('pause')) await this.#orders.close(order);
      for (let generation = first, isDone = false; !isDone; generation = generations.live!) {
        for (const order of this.#orders.open('forget')) await this.#attempt(order, () => this.#forget(order));
        await this.#serveAtOnce();
        const [adoption] = this.#orders.open('adopt');
        let isLevel = false;
        if (this.#isRefining) isLevel = await this.#refine(generation);
        else if (!adoption) isLevel = await this.#shift(generation);
        else await this.#attempt(adoption, () => this.#adopt(adoption));
        isDone = isLevel || this.#stop.aborted;
      }
      const ending = await this.#fetching;
      // So that going back to one of them is quick, and none lacks a page.
      for (const generation of generations.all) {
        if (!this.#left.has(generation.id) || generation.id === generations.live!.id || this.#stop.aborted) continue;
        const run = { capture: this.workspace.capture, from: await cursorOf(dir, generation), signal: this.#stop };
        if (run.from < run.capture.end) await Indexer.use(dir, generation, this.options, (indexer) => indexer.run(run));
      }
      return ending;
    } finally {
      this.#over.abort();
      await Promise.allSettled([this.#fetching]);
    }
  }

  #adopt(order: Placed<'adopt'>): Promise<boolean> {
    const { generations } = this.workspace;
    const left = generations.live!.id;
    return this.#shift(generations.numbered(order.generation), () => {
      if (this.crawling) this.#left.add(left);
      return this.#orders.close(order);
    });
  }

  async #refine(rough: Generation): Promise<boolean> {
    const { dir, generations } = this.workspace;
    const topic = await refined(dir, generations.topicOf(rough), this.options);
    const { previous } = readManifest(dir);
    return topic
      ? this.#shift(await generations.create(topic), () => generations.discard(rough, previous))
      : this.#shift(rough);
  }

  /** Gives whether nothing is left to do. */
  async #shift(generation: Generation, onceLive?: () => Promise<void>): Promise<boolean> {
    const { dir, capture, generations } = this.workspace;
    const { fetcher, metrics, onCheckpoint } = this.crawling ?? {};
    const indexed = await cursorOf(dir, generation);
    async function goLive(): Promise<void> {
      await generations.adopt(generation);
      await onceLive?.();
    }
    // With nothing to fetch or to index, no thread need start.
    if (!fetcher && indexed >= capture.end)
      return goLive().then(() => this.#orders.open('adopt', 'forget').length === 0);

    const relief = new AbortController();
    const harvestedBefore = this.#harvested;
    let isLive = false;
    const milestone =
      this.options.refine === false ? Infinity : nextMilestone(generations.topicOf(generation), this.#refinedAt);
    // A fast crawl would spend its budget under the rough model before the next checkpoint.
    const feedback: Fetcher['learn'] = (parcel) => {
      fetcher?.learn(parcel);
      if (!fetcher || fetcher.ledger.counts.fetched < milestone || fetcher.scored < backlogEnd) return;
      this.#refinedAt = fetcher.ledger.counts.fetched;
      this.#hold(true);
      relief.abort();
    };
    const backlogEnd = capture.end;

    return Indexer.use(dir, generation, { ...this.options, metrics, feedback }, async (indexer) => {
      await fetcher?.steerBy(generation.id, { model: modelPathOf(dir, generation), focus: generation.focus });
      this.#hold(false);
      capture.sync();
      fetcher?.commit();
      await indexer.run({
        capture,
        from: Math.min(fetcher?.scored ?? Infinity, indexed),
        // Only a stop leaves the backlog unread. A shift that is relieved first makes its generation live.
        signal: this.#stop,
        feed: (stop) => {
          const fetching = (this.#fetching ??= fetcher?.run(this.#stop));
          const ended = Promise.race([once(stop, 'abort'), once(relief.signal, 'abort')]);
          return Promise.race([fetching, ended.then(() => (this.#stop.aborted ? fetching : undefined))]);
        },
        isUrgent: () => fetcher !== undefined && this.#orders.open(...SERVED_AT_ONCE).length > 0,
        synced: () => fetcher?.commit(),
        committed: async (cursor) => {
          // Searches read the old index until the new one has caught up.
          if (!isLive && cursor >= indexer.backlogEnd) {
            await goLive();
            isLive = true;
          }
          await this.#serveAtOnce();
          onCheckpoint?.((this.#harvested = harvestedBefore + indexer.passed.harvested));
          if (isLive && this.#orders.open('adopt', 'forget').length > 0) relief.abort();
        },
      });
      return !relief.signal.aborted && indexer.cursor >= capture.end;
    });
  }

  #hold(isRefining: boolean): void {
    this.#isRefining = isRefining;
    this.crawling?.fetcher.pause(this.paused || isRefining);
  }

  async #serveAtOnce(): Promise<void> {
    const { dir, capture } = this.workspace;
    const { fetcher } = this.crawling ?? {};
    for (const order of this.#orders.open(...SERVED_AT_ONCE)) {
      if (order.kind === 'rejudge')
        await capture.append(order.visits.flatMap((at) => visitAt(capturePath(dir), at) ?? []));
      else if (!fetcher) continue;
      else if (order.kind === 'seed') fetcher.addSeeds(order.urls);
      else fetcher.pause((this.paused = order.paused) || this.#isRefining);
      capture.sync();
      fetcher?.commit();
      await this.#orders.close(order);
    }
  }

  async #forget(order: Placed<'forget'>): Promise<void> {
    await forgetIn(this.workspace, order.forgotten, this.crawling?.fetcher);
    await this.#orders.close(order);
  }

  /** An order that cannot be carried out fails alone: the crawl goes on. */
  async #attempt(order: Placed, work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (this.#orders.stateOf(order.name) !== 'open') throw error;
      await this.#orders.close(order, messageOf(error));
    }
  }
}

/** Carries out the orders for a folder in which nothing runs. If something has just started there, that does. */
export async function tendIdle(dir: string): Promise<void> {
  try {
    await Workspace.use(dir, (workspace) => new Steward(workspace, {}).run(liveGenerationOf(dir)));
  } catch (error) {
    if (!(error instanceof FolderInUse)) throw error;
  }
}
