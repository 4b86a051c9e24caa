/** From one set of topics to another, at least once and in order, in bounded memory. */
import { availableParallelism } from 'node:os';
import { Credit } from '../backpressure.js';
import type { Brokers } from './brokers.js';
import type { Term } from './group.js';
import { Places, type Place } from './places.js';
import { read, type Received } from './reader.js';
import type { Outgoing } from './sender.js';
import { pause, together, unless } from './waiting.js';

export interface Relayed {
  /** Is finished for one delivery before the next is read. */
  prepare(messages: readonly Received[]): Promise<readonly Received[]>;
  /** Runs for several deliveries side by side. */
  work(messages: readonly Received[]): Promise<readonly Outgoing[]>;
  send(messages: readonly Outgoing[]): Promise<unknown>;
  /** Makes durable what the work has kept, before offsets are committed. */
  commit(): Promise<void>;
  readonly commitMs: number;
}

/** While this many deliveries are under way nothing is read, so the next is a large one. */
const DELIVERIES = 2 + Math.ceil(availableParallelism() / 4);
/** After a small delivery the next is given time to grow, as a request costs as much as dozens of messages. */
const SMALL_BYTES = 2 ** 19;
const GATHERING_MS = 50;
/** How long work in hand may hold up a rebalance. What is not done by then is done again by the successor. */
const GRACE_MS = 3000;

/** Relays until the term is over. An offset is committed only when all that came of the messages before it is acknowledged. */
export async function relay(brokers: Brokers, term: Term, starts: readonly Place[], job: Relayed): Promise<void> {
  const done = new Places();
  const failure = new AbortController();
  let underWay = 0;
  const credit = new Credit(() => underWay < DELIVERIES);
  /** Settle when the latest delivery's output has been queued, and when it has been acknowledged. */
  let [queued, acknowledged]: Promise<unknown>[] = [Promise.resolve(), Promise.resolve()];
  let committed = Promise.resolve();
  /** A commit that is late must not be made in the next term's name. */
  let hasLeft = false;

  async function take(over: AbortSignal): Promise<void> {
    for await (const { messages, reached } of read(brokers, starts, over)) {
      const output = job.work(await job.prepare(messages));
      const sending = Promise.all([output, queued]).then(([outgoing]) => ({ sent: job.send(outgoing) }));
      underWay++;
      queued = sending;
      acknowledged = Promise.all([sending.then(({ sent }) => sent), acknowledged]).then(() => {
        done.set(reached);
        underWay--;
        credit.recheck();
      });
      acknowledged.catch((error: unknown) => failure.abort(error));
      await unless([over], credit.wait());
      if (messages.reduce((bytes, { value }) => bytes + (value?.length ?? 0), 0) < SMALL_BYTES)
        await pause(GATHERING_MS, over);
    }
  }

  const commit = (): Promise<void> =>
    (committed = committed.then(async () => {
      const places = done.take();
      if (places.length === 0) return;
      await job.commit();
      if (!hasLeft) await term.commit(places);
    }));

  try {
    await together(term.over, [
      take,
      async (over) => {
        while (await pause(job.commitMs, over)) await unless([over], commit());
      },
      (over) => unless([over, failure.signal], new Promise(() => {})),
    ]);
    const grace = AbortSignal.timeout(GRACE_MS);
    // What is done is committed first, in case the rest takes too long.
    const finishing = commit()
      .then(() => acknowledged)
      .then(commit);
    await unless([grace], finishing).catch((error: unknown) => {
      if (!grace.aborted) throw error;
    });
  } finally {
    hasLeft = true;
  }
}
