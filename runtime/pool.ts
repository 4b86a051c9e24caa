import { DowserError, messageOf } from '../schemas/errors.js';
import type { Batch, Message } from '../schemas/stage.js';
import { isOutcome } from '../schemas/topics.js';
import type { Assignment, Processed } from './protocol.js';
import { Thread } from './thread.js';

export interface PoolOptions {
  /** The most threads. Those beyond `eagerThreads` start when the others are all busy. */
  readonly threads: number;
  readonly eagerThreads: number;
  /** A batch that takes longer is taken to hang. */
  readonly hangMs: number;
}

/** So many pages failing in a row, each alone, are no fault of the pages. */
const MAX_FAILURES_IN_A_ROW = 25;

/** Threads that run the same stateless stages. A page that fails, hangs or kills its thread becomes a dead letter. */
export class Pool {
  readonly opened: Promise<unknown>;
  readonly #threads = new Set<Thread>();
  readonly #idle: Thread[] = [];
  readonly #waiting: ((thread: Thread) => void)[] = [];
  #failuresInARow = 0;
  #closed = false;

  constructor(
    private readonly assignment: Assignment,
    private readonly options: PoolOptions,
  ) {
    while (this.#threads.size < Math.min(options.eagerThreads, options.threads)) this.#idle.push(this.#spawn());
    this.opened = Promise.all(this.#idle.map(({ opened }) => opened));
  }

  /** Whether a batch given now would find a thread at once. */
  get hasRoom(): boolean {
    return this.#idle.length > 0 || this.#threads.size < this.options.threads;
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
    await Promise.all([...this.#threads].map((thread) => thread.kill()));
  }

  /** A failure of the batch is returned. A failure to open the stages is thrown. */
  async #attempt(items: Batch<Message>): Promise<Processed | Error> {
    if (this.#closed) throw new Error('the pool is closed');
    const thread =
      this.#idle.pop() ??
      (this.hasRoom ? this.#spawn() : await new Promise<Thread>((take) => this.#waiting.push(take)));
    await thread.opened;
    const { hangMs } = this.options;
    const watchdog = setTimeout(() => void thread.kill(new Error(`no answer within ${hangMs / 1000} s`)), hangMs);
    try {
      const processed = await thread.call('process', items);
      if (!processed.items.every(isOutcome)) this.#failuresInARow = 0;
      return processed;
    } catch (error) {
      return new Error(messageOf(error));
    } finally {
      clearTimeout(watchdog);
      this.#release(thread);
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
  }
}
