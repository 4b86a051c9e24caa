import { DowserError } from '../../schemas/errors.js';
import type { Brokers } from './brokers.js';
import { connectionFor } from './connection.js';
import { rootOf, type Cluster } from './kafkajs.js';
import { byTopic, Places, type Place } from './places.js';

export interface Received extends Place {
  readonly key: Buffer | null;
  readonly value: Buffer | null;
  readonly headers: Readonly<Record<string, Buffer | undefined>>;
}

export interface Delivery {
  readonly messages: readonly Received[];
  /** Where each partition that moved is to be read on. */
  readonly reached: readonly Place[];
}

interface Answer {
  readonly responses: readonly {
    readonly topicName: string;
    readonly partitions: readonly {
      readonly partition: number;
      readonly highWatermark: string;
      readonly messages: readonly (Omit<Received, keyof Place> & { offset: string; isControlRecord: boolean })[];
    }[];
  }[];
}

/** Compressed. A broker sends a larger message all the same. */
const FETCH_BYTES = 2 ** 20;
const LONG_POLL_MS = 1000;

function deliveryOf({ responses }: Answer, from: Places, to?: Places): Delivery {
  const [messages, reached]: [Received[], Place[]] = [[], []];
  let isFirstWithNews = true;
  for (const { topicName: topic, partitions } of responses) {
    for (const { partition, highWatermark, messages: all } of partitions) {
      const start = from.get({ topic, partition })!.offset;
      const end = to?.get({ topic, partition })!.offset ?? Infinity;
      if (start >= Number(highWatermark)) continue;
      // Only the first partition with news is sure of a batch. If that holds nothing more, compaction has left a gap.
      let next = isFirstWithNews ? start + 1 : start;
      isFirstWithNews = false;
      for (const { offset: digits, key, value, headers, isControlRecord } of all) {
        const offset = Number(digits);
        if (offset < start) continue;
        next = offset + 1;
        if (offset < end && !isControlRecord) messages.push({ topic, partition, offset, key, value, headers });
      }
      if (next > start) reached.push({ topic, partition, offset: Math.min(next, end) });
    }
  }
  return { messages, reached };
}

async function fetchFrom(cluster: Cluster, nodeId: string, places: readonly Place[]): Promise<Answer> {
  const topics = byTopic(places, ({ partition, offset }) => ({
    partition,
    fetchOffset: String(offset),
    maxBytes: FETCH_BYTES,
  }));
  const broker = await cluster.findBroker({ nodeId });
  try {
    return (await broker.fetch({
      topics,
      isolationLevel: 0,
      maxWaitTime: LONG_POLL_MS,
      maxBytes: FETCH_BYTES,
    })) as Answer;
  } catch (error) {
    const { type, topic, partition } = rootOf(error) as { type?: string } & Partial<Place>;
    if (type !== 'OFFSET_OUT_OF_RANGE') throw error;
    throw new DowserError(
      `Partition ${partition} of ${topic} no longer holds messages that were yet to be read. ` +
        'Something else deleted them: check its retention. To judge the capture anew, replay it with --adopt.',
    );
  }
}

/** Reads partitions from some places on, at the caller's pace: up to `ends`, or for ever. It throws when `signal` aborts. */
export async function* read(
  brokers: Brokers,
  starts: readonly Place[],
  signal: AbortSignal,
  ends?: readonly Place[],
): AsyncGenerator<Delivery> {
  const connection = connectionFor(brokers, [...new Set(starts.map(({ topic }) => topic))]);
  const [from, to] = [new Places(starts), ends && new Places(ends)];
  const unread = (): Place[] => from.all.filter((place) => place.offset < (to?.get(place)!.offset ?? Infinity));
  /** One request a broker is on its way, so that a quiet broker does not hold up a busy one. */
  const asked = new Map<string, Promise<[leader: string, Answer]>>();
  let askedThrough: Cluster | undefined;

  async function nextAnswer(cluster: Cluster): Promise<Answer> {
    if (cluster !== askedThrough) asked.clear();
    askedThrough = cluster;
    const leaderOf = ({ topic, partition }: Place): string =>
      Object.keys(cluster.findLeaderForPartitions(topic, [partition]))[0];
    const places = unread();
    const leaders = places.map(leaderOf);
    for (const leader of leaders) {
      if (asked.has(leader)) continue;
      const led = places.filter((_, at) => leaders[at] === leader);
      asked.set(
        leader,
        fetchFrom(cluster, leader, led).then((answer) => [leader, answer]),
      );
    }
    const [leader, answer] = await Promise.race(asked.values());
    if (cluster === askedThrough) asked.delete(leader);
    return answer;
  }

  try {
    while (unread().length > 0) {
      const delivery = deliveryOf(await connection.ask(nextAnswer, signal), from, to);
      from.set(delivery.reached);
      if (delivery.reached.length > 0) yield delivery;
    }
  } finally {
    connection.close();
  }
}
