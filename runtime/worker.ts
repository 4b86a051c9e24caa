/** A worker thread: it opens some neighbouring steps of a flow, and passes batches through them. */
import { parentPort } from 'node:worker_threads';
import { Subject, tap, type Observable } from 'rxjs';
import { messageOf } from '../schemas/errors.js';
import type { Batch, Message, Stage } from '../schemas/stage.js';
import { FolderShelf, MemoryShelf } from '../store/shelf.js';
import { packed } from './crates.js';
import { loadSteps, type Keeper } from './flow.js';
import { failureOf, type Call, type Calls, type Processed, type Reply } from './protocol.js';

type AnyStage = Stage<Message, Message>;

/** Stages joined into one stream, which is given one batch at a time. */
class Lane {
  #input: Subject<Batch<Message>> | undefined;
  #turn!: { size: number; ms: number[]; since: number; resolve(result: Processed): void; reject(error: unknown): void };

  constructor(private readonly stages: readonly { name: string; stage: AnyStage }[]) {}

  process(items: Batch<Message>): Promise<Processed> {
    return new Promise((resolve, reject) => {
      this.#turn = { size: items.length, ms: [], since: performance.now(), resolve, reject };
      (this.#input ?? this.#connect()).next(items);
    });
  }

  /** An error ends a stream, so the next batch gets a new one. */
  #connect(): Subject<Batch<Message>> {
    const input = (this.#input = new Subject());
    const lap = tap((items: Batch<Message>) => {
      const turn = this.#turn;
      if (items.length !== turn.size) throw new Error(`it gave ${items.length} items for ${turn.size}`);
      turn.ms.push(performance.now() - turn.since);
      turn.since = performance.now();
    });
    const output = this.stages.reduce<Observable<Batch<Message>>>(
      (stream, { stage }) => stream.pipe(stage, lap),
      input,
    );
    output.subscribe({
      next: (items) => this.#turn.resolve({ items, ms: this.#turn.ms }),
      error: (error: unknown) => {
        this.#input = undefined;
        const failure = error instanceof Error ? error : new Error(messageOf(error));
        if (!keeper) failure.message = `${this.stages[this.#turn.ms.length].name}: ${failure.message}`;
        this.#turn.reject(failure);
      },
    });
    return input;
  }
}

let lane: Lane;
let keeper: Keeper<Message, Message> | undefined;

const calls: { [Name in keyof Calls]: (...given: Parameters<Calls[Name]>) => unknown } = {
  async open({ address, first, last, shelf }) {
    const provisions = { shelf: shelf ? new FolderShelf(shelf) : new MemoryShelf() };
    const stages = [];
    for (const step of (await loadSteps(address)).slice(first, last)) {
      if (step.placement === 'single')
        stages.push({ name: step.name, stage: (keeper = await step.open(provisions)).stage });
      if (step.placement === 'stateless') stages.push({ name: step.name, stage: await step.open(provisions) });
    }
    lane = new Lane(stages);
  },
  process: (items) => lane.process(items),
  commit: (cursor) => keeper?.commit(cursor),
  close: () => keeper?.close(),
};

async function answer({ name, argument }: Call): Promise<[Reply, ArrayBuffer[]]> {
  const result = await calls[name](argument as never);
  if (name !== 'process') return [{ result }, []];
  const { items, crate } = packed((result as Processed).items, (bytes) => Buffer.allocUnsafeSlow(bytes).buffer);
  return [{ result: { ...(result as Processed), items, crate } }, [crate]];
}

let previous = Promise.resolve();

parentPort!.on('message', (call: Call) => {
  previous = previous
    .then(async () => parentPort!.postMessage(...(await answer(call))))
    .catch((error: unknown) => parentPort!.postMessage({ failure: failureOf(error) } satisfies Reply));
});
