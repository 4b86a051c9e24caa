import { availableParallelism } from 'node:os';
import { concatMap, map, tap, type Observable, type OperatorFunction } from 'rxjs';
import { projection } from '../schemas/avro.js';
import { mapPages, type Message } from '../schemas/stage.js';
import type { Scored } from '../schemas/topics.js';
import { Credit, onCredit, valuesOf } from './backpressure.js';
import { loadSteps, type FlowAddress, type Step } from './flow.js';
import { Metrics } from './metrics.js';
import type { Parcel } from './parcel.js';
import { Pool, type PoolOptions } from './pool.js';
import type { Assignment, Processed } from './protocol.js';
import { Thread } from './thread.js';

export interface EmbeddedOptions extends Partial<PoolOptions> {
  readonly metrics?: Metrics;
  /** The folder of the stages' shelf. */
  readonly shelf?: string;
  /** The source pauses while this many bytes of pages are on their way. */
  readonly bytesInFlight?: number;
  /** Takes what the flow feeds back. It is never made to wait, or the cycle through the frontier could deadlock. */
  readonly feedback?: (parcel: Parcel<Scored>) => void;
}

type Leg = OperatorFunction<Parcel<Message>, Parcel<Message>>;

/** Runs a flow in this process: neighbouring stateless stages fused in a pool of threads, and each single one in its own. */
export class Embedded<In extends Message, Out extends Message> {
  readonly metrics: Metrics;
  readonly #legs: Leg[] = [];
  readonly #pools: Pool[] = [];
  readonly #singles: Thread[] = [];
  readonly #credit: Credit;
  #bytes = 0;

  private constructor(address: FlowAddress<In, Out>, steps: readonly Step[], options: EmbeddedOptions) {
    const { threads = availableParallelism(), hangMs = 120_000, feedback } = options;
    const { bytesInFlight = (2 + 2 * threads) * 2 ** 20 } = options;
    this.metrics = options.metrics ?? new Metrics();
    this.#credit = new Credit(() => this.#bytes < bytesInFlight && (this.#pools[0]?.hasRoom ?? true));

    for (let first = 0, last = 1; first < steps.length; first = last++) {
      const { placement } = steps[first];
      while (placement === 'stateless' && steps[last]?.placement === 'stateless') last++;
      const assignment: Assignment = { address, first, last, shelf: options.shelf };
      if (placement === 'feedback') {
        this.#legs.push(tap((parcel) => feedback?.(parcel as Parcel<Scored>)));
      } else if (placement === 'single') {
        const thread = new Thread(assignment);
        this.#singles.push(thread);
        this.#legs.push(
          this.#leg(steps.slice(first, last), (items, crate) =>
            crate ? thread.call('process', items, [crate]) : thread.process(items),
          ),
        );
      } else {
        const pool = new Pool(assignment, { threads, hangMs }, this.#credit.recheck);
        this.#pools.push(pool);
        this.#legs.push(this.#leg(steps.slice(first, last), (items) => pool.process(items)));
      }
    }
  }

  /** Starts the threads, and fails if a stage cannot be opened. */
  static async start<In extends Message, Out extends Message>(
    address: FlowAddress<In, Out>,
    options: EmbeddedOptions = {},
  ): Promise<Embedded<In, Out>> {
    const runtime = new Embedded(address, await loadSteps(address), options);
    try {
      await Promise.all([...runtime.#pools, ...runtime.#singles].map(({ opened }) => opened));
    } catch (error) {
      await runtime.close();
      throw error;
    }
    if (runtime.metrics.snapshot().every(({ pages }) => pages === 0)) runtime.metrics.restartClock();
    return runtime;
  }

  /** Gives one parcel for each of the source's, in order, at the pace at which they are read. */
  async *run(source: AsyncIterable<Parcel<In>>): AsyncGenerator<Parcel<Out>> {
    const admitted = onCredit(source, this.#credit).pipe(tap(({ bytes }) => (this.#bytes += bytes)));
    const output = this.#legs.reduce<Observable<Parcel<Message>>>((stream, leg) => stream.pipe(leg), admitted);
    for await (const parcel of valuesOf(output)) {
      yield parcel as Parcel<Out>;
      this.#bytes -= parcel.bytes;
      this.#credit.recheck();
    }
  }

  /** Has each single stage commit all that it was given before this call. `cursor` is that of a parcel already read. */
  async commit(cursor: number): Promise<void> {
    await Promise.all(this.#singles.map((thread) => thread.call('commit', cursor)));
  }

  /** Stops the threads. What was not committed is dropped. */
  async close(): Promise<void> {
    const closing = this.#singles.map((thread) => thread.call('close').finally(() => thread.kill()));
    await Promise.allSettled([...closing, ...this.#pools.map((pool) => pool.close())]);
  }

  /** Starts each parcel as it comes, so that they run side by side, and gives the results in order. */
  #leg(
    steps: readonly Step[],
    process: (items: Parcel<Message>['items'], crate?: ArrayBuffer) => Promise<Processed>,
  ): Leg {
    const meters = steps.map(({ name }) => this.metrics.of(name));
    const needed = projection(steps[0].reads);
    let depth = 0;
    meters[0].queueDepth = () => depth;

    const start = async (parcel: Parcel<Message>): Promise<Parcel<Message>> => {
      const pages = parcel.items.length;
      if (pages === 0) return parcel;
      depth += pages;
      const { items, ms, crate } = await process(mapPages(parcel.items, needed), parcel.crate);
      depth -= pages;
      ms.forEach((spent, step) => meters[step].record(pages, parcel.bytes, spent));
      return { ...parcel, items, crate };
    };
    return (parcels) =>
      parcels.pipe(
        map(start),
        // A failure is met in its turn. Until then it must not count as unhandled.
        tap((result) => void result.catch(() => {})),
        concatMap((result) => result),
      );
  }
}
