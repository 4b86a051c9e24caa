import { cpus } from 'node:os';
import { DowserError } from '../schemas/errors.js';
import type { Batch, Message } from '../schemas/stage.js';
import { isOutcome } from '../schemas/topics.js';
import type { Assignment, Processed } from './protocol.js';
import { NotReached, Thread } from './thread.js';

export interface PoolOptions {
  /** The most threads. */
  readonly threads: number;
  /** A batch that takes longer is taken to hang. */
  readonly hangMs: number;
}

/** So many pages failing in a row, each alone, are no fault of the pages. */
const MAX_FAILURES_IN_A_ROW = 25;
/** One to work on, and the next, so that a thread need not wait for its owner in between. */
const BATCHES_A_THREAD = 2;
const REVIEW_MS = 200;
/** With less of a core idle, another thread takes more in warming up than it gives. */
const WORTH_A_THREAD = 0.8;

const idleMs = (): number => cpus().reduce((sum, { times }) => sum + times.idle, 0);

/** Gives a function that tells how many of the machine's cores have stood idle since it was last called. */
function spareCoreGauge(): () => number {
  let [idle, since] = [idleMs(), performance.now()];
  return () => {
    const [idleBefore, before] = [idle, since];
    [idle, since] = [idleMs(), performance.now()];
    return (idle - idleBefore) / (since - before);
  };
}

/** Threads that run the same stateless stages. A page that fails, hangs or kills its thread becomes a dead letter. */
export class Pool {
  readonly opened: Promise<unknown>;
  /** Each thread, and how many batches it holds. */
  readonly #loads = new Map<Thread, number>();
  readonly #waiting: (() => void)[] = [];
  readonly #reviews = setInterval(() => this.#grow(), REVIEW_MS).unref();
  readonly #spareCores = spareCoreGauge();
  #wasBusy = false;
  #failuresInARow = 0;
  #closed = false;

  constructor(
    private readonly assignment: Assignment,
    private readonly options: PoolOptions,
    private readonly onRoom: () => void,
  ) {
    this.opened = this.#spawn().opened;
  }

  /** Whether a batch given now would be taken at once. */
  get hasRoom(): boolean {
    return Math.min(...this.#loads.values()) < BATCHES_A_THREAD;
  }

  async process(items: Batch<Message>): Promise<Processed> {
    const together = await this.#attempt(items);
    if (!(together instanceof Error)) return together;
    const results = [];
    for (const item of items) {
      const alone = isOutcome(item) ? { items: [item] } : await this.#attempt([item]);
      if (alone instanceof Error && ++this.#failuresInARow >= MAX_FAILURES_IN_A_ROW) {
        throw new DowserError(
          `${MAX_FAILURES_IN_A_ROW} pages in a row failed. The last was ${item.visit.url || 'a file'}: ${alone.message}`,
        );
      }
      results.push(
        alone instanceof Error
          ? { visit: item.visit, reason: 'dead-letter' as const, detail: alone.message }
          : alone.items[0],
      );
    }
    return { items: results, ms: [] };
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearInterval(this.#reviews);
    await Promise.all([...this.#loads.keys()].map((thread) => thread.kill()));
  }

  /** A failure of the batch is returned. A failure to open the stages is thrown. */
  async #attempt(items: Batch<Message>): Promise<Processed | Error> {
    while (!this.hasRoom) await new Promise<void>((wake) => this.#waiting.push(wake));
    if (this.#closed) throw new Error('the pool is closed');
    const [thread] = [...this.#loads].reduce((least, next) => (next[1] < least[1] ? next : least));
    this.#shift(thread, 1);
    await thread.opened;
    const result = await thread.process(items).catch((error: Error) => error);
    this.#shift(thread, -1);
    if (result instanceof NotReached) return this.#attempt(items);
    if (!(result instanceof Error) && !result.items.every(isOutcome)) this.#failuresInARow = 0;
    return result;
  }

  /** Changes a thread's load, and replaces the thread if it has died. */
  #shift(thread: Thread, change: number): void {
    const load = this.#loads.get(thread);
    if (load === undefined || this.#closed) return;
    this.#loads.set(thread, load + change);
    if (change > 0) return;
    if (!thread.alive && this.#loads.delete(thread)) this.#spawn();
    for (const wake of this.#waiting.splice(0)) wake();
    this.onRoom();
  }

  /** A thread costs memory and warming up, so more start only while all are busy and cores stand idle. At most they double. */
  #grow(): void {
    const { size } = this.#loads;
    const isBusy = !this.hasRoom && size < this.options.threads;
    const spare = isBusy ? Math.floor(this.#spareCores() + 1 - WORTH_A_THREAD) : 0;
    const wanted = this.#wasBusy ? Math.min(spare, size, this.options.threads - size) : 0;
    this.#wasBusy = isBusy;
    for (let added = 0; added < wanted; added++) {
      // It counts as full until it has opened. One that fails to says so to the first batch that it is given.
      const thread = this.#spawn(BATCHES_A_THREAD);
      void thread.opened.catch(() => {}).then(() => this.#shift(thread, -BATCHES_A_THREAD));
    }
  }

  #spawn(load = 0): Thread {
    const thread = new Thread(this.assignment, this.options.hangMs);
    this.#loads.set(thread, load);
    return thread;
  }
}
