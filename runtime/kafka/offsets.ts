import type { Broker, GroupDescriptions } from 'kafkajs';
import type { Brokers } from './brokers.js';
import { connectionFor, type Connection } from './connection.js';
import type { Cluster } from './kafkajs.js';
import { byTopic, Places, type Place } from './places.js';

type Partitions = readonly Pick<Place, 'topic' | 'partition'>[];
type Listed = readonly {
  topic: string;
  partitions: readonly { partition: number; offset: string; metadata?: string }[];
}[];

const coordinators = new WeakMap<Cluster, Map<string, Broker>>();

/** The broker that keeps a group's members and offsets. */
export async function coordinatorOf(cluster: Cluster, groupId: string): Promise<Broker> {
  if (!coordinators.has(cluster)) coordinators.set(cluster, new Map());
  const known = coordinators.get(cluster)!;
  if (!known.has(groupId)) known.set(groupId, await cluster.findGroupCoordinator({ groupId }));
  return known.get(groupId)!;
}

const placesIn = (listed: Listed): Place[] =>
  listed.flatMap(({ topic, partitions }) =>
    partitions.map(({ partition, offset, metadata }) => ({ topic, partition, offset: Number(offset), note: metadata })),
  );

/** Asks where partitions start and end, and how far groups have come in them. */
export class Offsets {
  readonly #connection: Connection<Cluster>;

  /** `topic` is any that exists: asked about none, a broker would list them all. */
  constructor(brokers: Brokers, topic: string) {
    this.#connection = connectionFor(brokers, [topic]);
  }

  starts(partitions: Partitions): Promise<Place[]> {
    return this.#bounds(partitions, true);
  }

  ends(partitions: Partitions): Promise<Place[]> {
    return this.#bounds(partitions, false);
  }

  /** Where a group goes on reading. In a partition for which it has committed nothing, that is the start, with no note. */
  async resumptions(groupId: string, partitions: Partitions): Promise<Place[]> {
    const topics = byTopic(partitions, ({ partition }) => ({ partition, offset: '' }));
    const { responses } = await this.#connection.ask(async (cluster) =>
      (await coordinatorOf(cluster, groupId)).offsetFetch({ groupId, topics }),
    );
    const places = new Places(placesIn(responses));
    places.set(await this.starts(places.all.filter(({ offset }) => offset < 0)));
    return partitions.map((partition) => places.get(partition)!);
  }

  async memberCount(groupId: string): Promise<number> {
    const { groups } = await this.#connection.ask(
      async (cluster) =>
        (await coordinatorOf(cluster, groupId)).describeGroups({ groupIds: [groupId] }) as Promise<GroupDescriptions>,
    );
    return groups[0].members.length;
  }

  async #bounds(partitions: Partitions, fromBeginning: boolean): Promise<Place[]> {
    if (partitions.length === 0) return [];
    const topics = byTopic(partitions, ({ partition }) => ({ partition })).map((one) => ({ ...one, fromBeginning }));
    const listed = await this.#connection.ask(async (cluster) => {
      await cluster.addMultipleTargetTopics(topics.map(({ topic }) => topic));
      const found = new Places(placesIn(await cluster.fetchTopicsOffset(topics)));
      if (found.all.length < partitions.length) throw new Error('a partition has no leader');
      return found;
    });
    return partitions.map((partition) => listed.get(partition)!);
  }
}
