/** An offset in one partition. */
export interface Place {
  readonly topic: string;
  readonly partition: number;
  readonly offset: number;
  /** What a group's member left beside a committed offset, for its successor. */
  readonly note?: string;
}

type Partition = Pick<Place, 'topic' | 'partition'>;

export const partitionsOf = (topics: readonly string[], partitions: readonly number[]): Partition[] =>
  topics.flatMap((topic) => partitions.map((partition) => ({ topic, partition })));

export const range = (count: number, first = 0): number[] => Array.from({ length: count }, (_, at) => first + at);

/** Things of several partitions, in the shape that Kafka's requests take. */
export function byTopic<T extends Partition, Entry>(
  things: readonly T[],
  entryOf: (thing: T) => Entry,
): { topic: string; partitions: Entry[] }[] {
  const topics = new Map<string, Entry[]>(things.map(({ topic }) => [topic, []]));
  for (const thing of things) topics.get(thing.topic)!.push(entryOf(thing));
  return [...topics].map(([topic, partitions]) => ({ topic, partitions }));
}

/** One place a partition. */
export class Places {
  readonly #places = new Map<string, Place>();

  constructor(places: Iterable<Place> = []) {
    this.set(places);
  }

  get all(): Place[] {
    return [...this.#places.values()];
  }

  get({ topic, partition }: Partition): Place | undefined {
    return this.#places.get(`${topic} ${partition}`);
  }

  set(places: Iterable<Place>): void {
    for (const place of places) this.#places.set(`${place.topic} ${place.partition}`, place);
  }

  /** Gives them all, and forgets them. */
  take(): Place[] {
    const { all } = this;
    this.#places.clear();
    return all;
  }
}
