/** Compresses the capture's records a batch at a time, off the main thread. Node's own way costs 60 µs more a record. */
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { packInPlace, slackFor, type Load } from './segment.js';

export interface Packable {
  readonly pieces: readonly Uint8Array[];
  /** It is not worth compressing. */
  readonly store: boolean;
}

/** A crawl that has fetched less is not worth a thread. A batch that is larger waits for one to start. */
const UNAIDED_BYTES = 2 ** 19;
/** Compressing is about a fifth of the work on a page. */
const MOST_THREADS = Math.ceil(availableParallelism() / 5);
const SPACE_BYTES = 2 ** 21;
const MOST_SPARES = 8;

const lengthOf = ({ pieces }: Packable): number => pieces.reduce((sum, piece) => sum + piece.length, 0);

/** A thread that answers loads in order. It keeps the process alive only while it holds one. */
class PackingThread {
  readonly #worker = new Worker(new URL(import.meta.resolve('./packing-thread.js')));
  readonly #callers: { resolve(load: Load): void; reject(error: Error): void }[] = [];
  #failure: Error | undefined;
  hasStarted = false;

  constructor() {
    this.#worker
      .on('message', (load: Load | 'started') => {
        if (load === 'started') this.hasStarted = true;
        else this.#callers.shift()?.resolve(load);
        if (this.#callers.length === 0) this.#worker.unref();
      })
      .on('error', (error: Error) => this.stop(error));
  }

  get loads(): number {
    return this.#callers.length;
  }

  pack(load: Load): Promise<Load> {
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      if (this.#callers.push({ resolve, reject }) === 1) this.#worker.ref();
      this.#worker.postMessage(load, [load.space]);
    });
  }

  stop(cause: Error): void {
    this.#failure ??= cause;
    for (const caller of this.#callers.splice(0)) caller.reject(this.#failure);
    void this.#worker.terminate();
  }
}

export class Packer {
  readonly #threads: PackingThread[] = [];
  /** They are used again, because new memory costs more than filling it does. */
  readonly #spares: ArrayBuffer[] = [];
  #bytes = 0;

  /** Lends `use` the records' members, end to end, and the length of each. */
  async pack<T>(records: readonly Packable[], use: (members: Buffer, lengths: readonly number[]) => T): Promise<T> {
    const load = this.#loadOf(records);
    const thread = (this.#bytes += load.end) < UNAIDED_BYTES ? undefined : this.#leastBusy();
    const isAided = thread && (thread.hasStarted || load.end >= UNAIDED_BYTES);
    const { space, end, lengths } = isAided ? await thread.pack(load) : packInPlace(load);
    const result = use(Buffer.from(space, 0, end), lengths);
    if (space.byteLength === SPACE_BYTES && this.#spares.length < MOST_SPARES) this.#spares.push(space);
    return result;
  }

  /** What is still being packed fails with the cause. */
  close(cause: Error): void {
    for (const thread of this.#threads.splice(0)) thread.stop(cause);
  }

  #loadOf(records: readonly Packable[]): Load {
    const lengths = records.map(lengthOf);
    const start = lengths.reduce((sum, length) => sum + slackFor(length), 0);
    const end = lengths.reduce((sum, length) => sum + length, start);
    const spare = end <= SPACE_BYTES ? this.#spares.pop() : undefined;
    const space = spare ?? Buffer.allocUnsafeSlow(Math.max(end, SPACE_BYTES)).buffer;
    const bytes = new Uint8Array(space);
    let at = start;
    for (const { pieces } of records) for (const piece of pieces) bytes.set(piece, (at += piece.length) - piece.length);
    return { space, start, end, lengths, stored: records.map(({ store }) => store) };
  }

  #leastBusy(): PackingThread {
    const threads = this.#threads;
    if (threads.length < MOST_THREADS && threads.every(({ loads }) => loads > 0)) threads.push(new PackingThread());
    return threads.reduce((least, thread) => (thread.loads < least.loads ? thread : least));
  }
}
