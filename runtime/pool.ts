import { cpus } from 'node:os';
import { DowserError, messageOf } from '../schemas/errors.js';
import type { Batch, Message } from '../schemas/stage.js';
import { isOutcome } from '../schemas/topics.js';
import type { Assignment, Processed } from './protocol.js';
import { Thread } from './thread.js';

export interface PoolOptions {
  /** The most threads. */
  readonly threads: number;
  /** A batch that takes longer is taken to hang. */
  readonly hangMs: number;
}

/** So many pages failing in a row, each alone, are no fault of the pages. */
const MAX_FAILURES_IN_A_ROW = 25;
const REVIEW_MS = 200;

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
  readonly #threads = new Set<Thread>();
  readonly #idle: Thread[] = [];
  readonly #waiting: ((thread: Thread) => void)[] = [];
  #failuresInARow = 0;
  #closed = false;
  readonly #reviews = setInterval(() => this.#grow(), REVIEW_MS).unref();
  readonly #spareCores = spareCoreGauge();
  #wasBusy = false;

  constructor(
    private readonly assignment: Assignment,
    private readonly options: PoolOptions,
    private readonly onRoom: () => void,
  ) {
    this.#idle.push(this.#spawn());
    this.opened = this.#idle[0].opened;
  }

  /** Whether a batch given now would find a thread at once. */
  get hasRoom(): boolean {
    return this.#idle.length > 0;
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
    await Promise.all([...this.#threads].map((thread) => thread.kill()));
  }

  /** A failure of the batch is returned. A failure to open the stages is thrown. */
  async #attempt(items: Batch<Message>): Promise<Processed | Error> {
    if (this.#closed) throw new Error('the pool is closed');
    const thread = this.#idle.pop() ?? (await new Promise<Thread>((take) => this.#waiting.push(take)));
    await thread.opened;
    const { hangMs } = this.options;
    const watchdog = setTimeout(() => void thread.kill(new Error(`no answer within ${hangMs / 1000} s`)), hangMs);
    try {
      const processed = await thread.process(items);
      if (!processed.items.every(isOutcome)) this.#failuresInARow = 0;
      return processed;
    } catch (error) {
      return new Error(messageOf(error));
    } finally {
      clearTimeout(watchdog);
      this.#release(thread);
    }
  }

  /** A thread costs memory and warming up, so more start only while all are busy and cores stand idle. At most they double. */
  #grow(): void {
    const { size } = this.#threads;
    const isBusy = !this.hasRoom && size < this.options.threads;
    const spare = isBusy ? Math.round(this.#spareCores()) : 0;
    const wanted = this.#wasBusy ? Math.min(spare, size, this.options.threads - size) : 0;
    this.#wasBusy = isBusy;
    for (let added = 0; added < wanted; added++) {
      const thread = this.#spawn();
      // One that fails to open says so to the batch that it is given.
      void thread.opened.catch(() => {}).then(() => this.#release(thread));
    }
  }

  #spawn(): Thread {
    const thread = new Thread(this.assignment);
    this.#threads.add(thread);
    return thread;
  }

  #release(used: Thread): void {
    if (this.#closed) return;
    if (!used.alive) this.#threads.delete(used);
    const thread = used.alive ? used : this.#spawn();
    const next = this.#waiting.shift();
    if (next) next(thread);
    else this.#idle.push(thread);
    this.onRoom();
  }
}
