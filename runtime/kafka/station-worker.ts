import { messageOf } from '../../schemas/errors.js';
import type { Message } from '../../schemas/stage.js';
import { isOutcome, Outcome, type Visit } from '../../schemas/topics.js';
import { loadSteps, type Step } from '../flow.js';
import type { Meter } from '../metrics.js';
import type { PoolOptions } from '../pool.js';
import { evenly, toOne } from './assignment.js';
import { announce, Decoder } from './codec.js';
import { DeadLetter, deadLetterFor, isResent, positionIn } from './dead-letters.js';
import { keeperEngine, statelessEngine, type Engine } from './engine.js';
import { serveGroup, type Term } from './group.js';
import { readable, type Link } from './link.js';
import { partitionsOf } from './places.js';
import type { Received } from './reader.js';
import { relay } from './relay.js';
import { asBuffer, reseal, unseal, type Resealed, type Sealed } from './sealed-flow.js';
import { Sender, type Outgoing } from './sender.js';
import { ignoring, pause, unless } from './waiting.js';
import { outcomeKey, type Station } from './wiring.js';

const REOPEN_MS = 1000;
const BATCH_ITEMS = 128;
const BATCH_BYTES = 2 ** 20;
/** A keeper's commit waits for a disk or a server. */
const COMMIT_MS = { stateless: 100, keeper: 500 };

/** A message that is sent again has failed before, and goes by itself. */
function batchesOf(messages: readonly Received[]): Received[][] {
  const batches: Received[][] = [];
  let bytes = Infinity;
  for (const message of messages) {
    if (bytes >= BATCH_BYTES || isResent(message) || batches.at(-1)!.length === BATCH_ITEMS) {
      batches.push([]);
      bytes = 0;
    }
    batches.at(-1)!.push(message);
    bytes += isResent(message) ? Infinity : message.value!.length;
  }
  return batches;
}

/** One process's share of a station: it reads the step's topics, runs it in threads, and writes what it gives. */
export class StationWorker {
  readonly #sender: Sender;
  readonly #decoder: Decoder<Message>;
  readonly #readers: readonly Step[];
  #hasOpened = false;

  private constructor(
    private readonly link: Link,
    private readonly station: Station,
    steps: readonly Step[],
    private readonly meter: Meter,
  ) {
    this.#sender = new Sender(link.brokers);
    this.#decoder = new Decoder<Message>([steps[station.at].reads, Outcome], link.shelf);
    this.#readers = station.outputs.map(({ at }) => steps[at]);
  }

  /** Is a member of the station's group until `stop` aborts. */
  static async run(
    link: Link,
    station: Station,
    meter: Meter,
    options: Partial<PoolOptions>,
    stop: AbortSignal,
  ): Promise<void> {
    const worker = new StationWorker(link, station, await loadSteps(station.address), meter);
    const { group: id, inputs: topics, isSingle, isKeeper } = station;
    const group = { id, topics, partitions: link.layout.partitions, assign: isSingle ? toOne : evenly };
    const serve = (work: (term: Term) => Promise<void>): Promise<void> => serveGroup(link.brokers, group, work, stop);
    try {
      await announce(link.shelf, [Outcome, DeadLetter, ...worker.#readers.map(({ reads }) => reads)]);
      if (isKeeper) return await serve((term) => worker.#keep(term));
      const pool = statelessEngine({ station, shelf: link.shelfFolder }, options);
      await unless([stop], pool.opened)
        .then(() => serve((term) => worker.#work(term, pool)), ignoring(stop))
        .finally(() => pool.close());
    } finally {
      worker.#sender.close();
      link.brokers.troubles.clear(worker);
    }
  }

  /** A keeper is opened for each term, to find what its predecessor left. */
  async #keep(term: Term): Promise<void> {
    const { link, station } = this;
    await link.shelf.catchUp();
    do {
      const keeper = keeperEngine({ station, shelf: link.shelfFolder });
      try {
        if (await this.#opens(keeper, term.over)) return await this.#work(term, keeper);
      } finally {
        await keeper.close();
      }
    } while (await pause(REOPEN_MS, term.over));
  }

  /** What has opened before lacks only its server, and a rebalance may well fall in an outage. */
  async #opens(keeper: Engine, over: AbortSignal): Promise<boolean> {
    const { troubles } = this.link.brokers;
    try {
      await unless([over], keeper.opened);
      troubles.clear(this);
      return (this.#hasOpened = true);
    } catch (error) {
      if (!this.#hasOpened || over.aborted) throw error;
      troubles.note(this, `Waiting to open ${this.station.name}: ${messageOf(error)}`);
      return false;
    }
  }

  async #work(term: Term, engine: Engine): Promise<void> {
    const { link, station } = this;
    await relay(
      link.brokers,
      term,
      await link.offsets.resumptions(station.group, partitionsOf(station.inputs, term.partitions)),
      {
        commitMs: COMMIT_MS[station.isKeeper ? 'keeper' : 'stateless'],
        commit: () => link.brokers.troubles.watch(engine.commit(), `Waiting for ${station.name} to commit.`),
        prepare: (messages) => readable(link, this.#decoder, messages),
        work: async (messages) =>
          (await Promise.all(batchesOf(messages).map((batch) => this.#pass(batch, engine)))).flat(),
        send: (messages) => this.#sender.send(messages),
      },
    );
  }

  async #pass(batch: readonly Received[], engine: Engine): Promise<Outgoing[]> {
    const sealed = batch.map((message): Sealed => ({
      visit: { url: String(message.key) } as Visit,
      value: message.value!,
      position: positionIn(this.link.layout, message),
    }));
    const { items, ms } = await engine.process(sealed, isResent(batch[0]));
    this.meter.record(
      batch.length,
      sealed.reduce((bytes, { value }) => bytes + value.length, 0),
      ms[0] ?? 0,
    );
    return items.flatMap((item, at) =>
      isOutcome(item) ? this.#bury(batch[at], sealed[at], item.detail) : this.#route(item),
    );
  }

  #route({ id, host, isPage, values, lengths }: Omit<Resealed, 'visit'>): Outgoing[] {
    const { layout } = this.link;
    let end = 0;
    return lengths.map((length, output) => {
      const { topic, isFeedback } = this.station.outputs[output];
      const partition = isFeedback ? layout.partitionOfHost(host) : layout.partitionOfVisit(id);
      const key = isFeedback && !isPage ? outcomeKey(id) : id;
      return { topic, partition, key, value: asBuffer(values.subarray(end, (end += length))) };
    });
  }

  /** A page that the stage failed on also goes on as an outcome, so that its URL has a row. */
  #bury(message: Received, sealed: Sealed, cause: string): Outgoing[] {
    const { name: stage, generation, inputs } = this.station;
    const item = unseal(this.#decoder, sealed);
    const visit = item instanceof Error ? undefined : item.visit;
    const letter = deadLetterFor(this.link.layout, message, {
      stage,
      generation,
      url: visit?.url ?? '',
      cause,
      returnTo: inputs[0],
    });
    const outcome = visit && { visit, reason: 'dead-letter', detail: cause };
    return [letter, ...(outcome ? this.#route(reseal(outcome, this.#readers)) : [])];
  }
}
