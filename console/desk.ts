import { openIndex } from '../jobs/folder/collection.js';
import type { Controls, Whereabouts } from '../jobs/folder/controls.js';
import { controlsOf } from '../jobs/folder/open-controls.js';
import { DowserError, messageOf } from '../schemas/errors.js';
import { isCrawlFolder, liveGeneration, readManifest, type Generation } from '../store/folder.js';
import type { IndexReader } from '../store/search-index.js';
import { Tasks } from './tasks.js';

/** A count over the whole index is used again for this many times as long as it took, so that it never crowds out searches. */
const REUSE = 50;
/** Labels come in quick runs, and are taken to the index together. */
const GATHER_MS = 500;

/** What the routes share: a crawl's controls and live index, kept open, and the tasks that the console has started. */
export class Desk {
  readonly tasks: Tasks;
  #controls: Promise<Controls> | undefined;
  #open: { id: number; index: Promise<IndexReader> } | undefined;
  readonly #recent = new Map<string, { until: number; value: Promise<unknown> }>();
  #unjudged: Whereabouts[] = [];
  #run = '';
  #judging = Promise.resolve();

  constructor(readonly dir: string) {
    this.tasks = new Tasks(dir, () => this.#judging);
  }

  /** Nothing, until a crawl has been started in the folder. */
  get liveIfAny(): Generation | undefined {
    return isCrawlFolder(this.dir) ? liveGeneration(readManifest(this.dir)) : undefined;
  }

  get live(): Generation {
    const live = this.liveIfAny;
    if (live) return live;
    throw new DowserError(`${this.dir} holds no crawl yet. Start one first.`);
  }

  controls(): Promise<Controls> {
    return (this.#controls ??= controlsOf(this.dir).catch((error: unknown) => {
      this.#controls = undefined;
      throw error;
    }));
  }

  index(): Promise<IndexReader> {
    const { live } = this;
    if (this.#open?.id === live.id) return this.#open.index;
    const retired = this.#open;
    // A request may still be reading it.
    setTimeout(() => void closeIndex(retired?.index), 60_000).unref();
    this.#recent.clear();
    const index = Promise.resolve(openIndex(this.dir, live));
    index.catch(() => (this.#open = undefined));
    return (this.#open = { id: live.id, index }).index;
  }

  /** The result of some slow reading of the live index, which may be a little old. */
  async recent<T>(name: string, read: (index: IndexReader) => Promise<T>): Promise<T> {
    const index = await this.index();
    const start = performance.now();
    if ((this.#recent.get(name)?.until ?? 0) <= start) {
      const entry = { until: Infinity, value: read(index) };
      this.#recent.set(name, entry);
      entry.value.then(
        () => (entry.until = start + REUSE * (performance.now() - start)),
        () => (entry.until = 0),
      );
    }
    return this.#recent.get(name)!.value as Promise<T>;
  }

  /** What was read during a run is not to outlast it. */
  noteRun(run: string): void {
    if (run !== this.#run) this.#recent.clear();
    this.#run = run;
  }

  /** Takes labels to the index in the background. */
  rejudge(visits: readonly Whereabouts[]): void {
    this.#unjudged.push(...visits);
    this.#judging = this.#judging
      .then(async () => {
        if (this.#unjudged.length === 0) return;
        await new Promise((wake) => setTimeout(wake, GATHER_MS));
        await (await this.controls()).rejudge(this.#unjudged.splice(0));
        this.#recent.clear();
      })
      .catch((error: unknown) =>
        console.error(`dowser: labels are stored, but have not reached the index: ${messageOf(error)}`),
      );
  }

  async close(): Promise<void> {
    await this.#judging;
    await this.tasks.close();
    await Promise.allSettled([closeIndex(this.#open?.index), this.#controls?.then((controls) => controls.close())]);
  }
}

const closeIndex = async (index: Promise<IndexReader> | undefined): Promise<void> =>
  (await index?.catch(() => undefined))?.close();
