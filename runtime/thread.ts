import { Worker } from 'node:worker_threads';
import type { Batch, Message } from '../schemas/stage.js';
import { packed, SharedCrates } from './crates.js';
import { errorOf, type Assignment, type Call, type Calls, type Processed, type Reply } from './protocol.js';

/** Most of what a stage allocates dies with its batch, and costs nothing if it dies young. */
const LIMITS = { maxYoungGenerationSizeMb: 48, maxOldGenerationSizeMb: 2048 };

/** The thread died of an earlier call, before it came to this one. */
export class NotReached extends Error {}

interface Caller {
  readonly name: keyof Calls;
  resolve(result: never): void;
  reject(error: Error): void;
}

/** A worker thread, seen from its owner. It takes calls one at a time, in order. */
export class Thread {
  /** Settles when its stages are open. Calls need not wait for this. */
  readonly opened: Promise<void>;
  readonly #worker: Worker;
  readonly #callers: Caller[] = [];
  readonly #crates = new SharedCrates();
  #watchdog: NodeJS.Timeout | undefined;
  #death: Error | undefined;

  /** It is killed if it spends more than `hangMs` on one batch. */
  constructor(
    assignment: Assignment,
    private readonly hangMs?: number,
  ) {
    let crash: Error | undefined;
    this.#worker = new Worker(new URL(import.meta.resolve('./worker.js')), { resourceLimits: LIMITS, stdout: true });
    // Standard output is for results, whatever a user's stage prints.
    this.#worker.stdout.on('data', (printed: Buffer) => process.stderr.write(printed));
    // Its last replies may come after its error, but not after its exit.
    this.#worker
      .on('message', (reply: Reply) => this.#take(reply))
      .on('error', (error: unknown) => (crash = error instanceof Error ? error : new Error(String(error))))
      .on('exit', (status) => this.#die(crash ?? new Error(`its thread exited with status ${status}`)));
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
      if (this.#death) return reject(new NotReached(this.#death.message));
      this.#worker.postMessage({ name, argument } satisfies Call, transfer);
      if (this.#callers.push({ name, resolve, reject }) === 1) this.#watch();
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

  #take(reply: Reply): void {
    const caller = this.#callers.shift();
    this.#watch();
    if ('failure' in reply) caller?.reject(errorOf(reply.failure));
    else caller?.resolve(reply.result as never);
  }

  /** Times the call that the thread is now working on. */
  #watch(): void {
    const { hangMs } = this;
    clearTimeout(this.#watchdog);
    if (!hangMs || this.#callers[0]?.name !== 'process') return;
    this.#watchdog = setTimeout(() => void this.kill(new Error(`no answer within ${hangMs / 1000} s`)), hangMs);
  }

  #die(cause: Error): void {
    this.#death ??= cause;
    clearTimeout(this.#watchdog);
    this.#callers.shift()?.reject(this.#death);
    for (const caller of this.#callers.splice(0)) caller.reject(new NotReached(this.#death.message));
  }
}
