import { Worker } from 'node:worker_threads';
import type { Batch, Message } from '../schemas/stage.js';
import { Crates } from './crates.js';
import { errorOf, type Call, type Assignment, type Calls, type Reply } from './protocol.js';

/** Most of what a stage allocates dies with its batch, and costs nothing if it dies young. */
const LIMITS = { maxYoungGenerationSizeMb: 48, maxOldGenerationSizeMb: 2048 };

/** A worker thread, seen from its owner. Once it has died, every call fails with the cause. */
export class Thread {
  /** Settles when its stages are open. Calls need not wait for this. */
  readonly opened: Promise<void>;
  readonly #worker: Worker;
  readonly #waiting: { resolve(result: never): void; reject(error: Error): void }[] = [];
  readonly #crates = new Crates();
  #death: Error | undefined;

  constructor(assignment: Assignment) {
    this.#worker = new Worker(new URL(import.meta.resolve('./worker.js')), { resourceLimits: LIMITS, stdout: true });
    // Standard output is for results, whatever a user's stage prints.
    this.#worker.stdout.on('data', (printed: Buffer) => process.stderr.write(printed));
    this.#worker
      .on('message', (reply: Reply) => {
        const caller = this.#waiting.shift();
        if ('failure' in reply) return caller?.reject(errorOf(reply.failure));
        this.#crates.keep(reply.spare);
        caller?.resolve(reply.result as never);
      })
      .on('error', (error: Error) => this.#die(error))
      .on('exit', (status) => this.#die(new Error(`its thread exited with status ${status}`)));
    this.opened = this.call('open', assignment);
    this.opened.catch(() => {});
  }

  get alive(): boolean {
    return !this.#death;
  }

  call<Name extends keyof Calls>(name: Name, ...given: Parameters<Calls[Name]>): Promise<ReturnType<Calls[Name]>> {
    return new Promise((resolve, reject) => {
      if (this.#death) return reject(this.#death);
      const { items: argument = given[0], crate } =
        name === 'process' ? this.#crates.pack(given[0] as Batch<Message>) : {};
      this.#worker.postMessage({ name, argument, crate } satisfies Call, crate && [crate]);
      this.#waiting.push({ resolve, reject });
    });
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
