import { Worker } from 'node:worker_threads';
import type { Batch, Message } from '../schemas/stage.js';
import { packed, SharedCrates } from './crates.js';
import { errorOf, type Call, type Assignment, type Calls, type Processed, type Reply } from './protocol.js';

/** Most of what a stage allocates dies with its batch, and costs nothing if it dies young. */
const LIMITS = { maxYoungGenerationSizeMb: 48, maxOldGenerationSizeMb: 2048 };

/** A worker thread, seen from its owner. Once it has died, every call fails with the cause. */
export class Thread {
  /** Settles when its stages are open. Calls need not wait for this. */
  readonly opened: Promise<void>;
  readonly #worker: Worker;
  readonly #waiting: { resolve(result: never): void; reject(error: Error): void }[] = [];
  readonly #crates = new SharedCrates();
  #death: Error | undefined;

  constructor(assignment: Assignment) {
    this.#worker = new Worker(new URL(import.meta.resolve('./worker.js')), { resourceLimits: LIMITS, stdout: true });
    // Standard output is for results, whatever a user's stage prints.
    this.#worker.stdout.on('data', (printed: Buffer) => process.stderr.write(printed));
    this.#worker
      .on('message', (reply: Reply) => {
        const caller = this.#waiting.shift();
        if ('failure' in reply) caller?.reject(errorOf(reply.failure));
        else caller?.resolve(reply.result as never);
      })
      .on('error', (error: Error) => this.#die(error))
      .on('exit', (status) => this.#die(new Error(`its thread exited with status ${status}`)));
    this.opened = this.call('open', assignment);
    this.opened.catch(() => {});
  }

  get alive(): boolean {
    return !this.#death;
  }

  call<Name extends keyof Calls>(
    name: Name,
    argument?: Parameters<Calls[Name]>[0],
    transfer?: ArrayBuffer[],
  ): Promise<ReturnType<Calls[Name]>> {
    return new Promise((resolve, reject) => {
      if (this.#death) return reject(this.#death);
      this.#worker.postMessage({ name, argument } satisfies Call, transfer);
      this.#waiting.push({ resolve, reject });
    });
  }

  /** Lends a batch to the thread, so that it can be given again. A stage must copy any of its bytes that it keeps. */
  async process(batch: Batch<Message>): Promise<Processed> {
    const { items, crate } = packed(batch, this.#crates.take);
    const processed = await this.call('process', items);
    this.#crates.giveBack(crate);
    return processed;
  }

  async kill(cause = new Error('its thread was stopped')): Promise<void> {
    this.#die(cause);
    await this.#worker.terminate();
  }

  #die(cause: Error): void {
    this.#death ??= cause;
    for (const caller of this.#waiting.splice(0)) caller.reject(this.#death);
  }
}
