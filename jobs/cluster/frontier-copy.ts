import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { announce, Decoder, encode } from '../../runtime/kafka/codec.js';
import type { Term } from '../../runtime/kafka/group.js';
import { learnSchemas } from '../../runtime/kafka/link.js';
import { partitionsOf } from '../../runtime/kafka/places.js';
import { read } from '../../runtime/kafka/reader.js';
import type { Outgoing } from '../../runtime/kafka/sender.js';
import { record, string } from '../../schemas/avro.js';
import { FrontierStore, type Change } from '../../store/frontier-store.js';
import { scratchFolder } from '../scratch.js';
import type { ClusterCrawl } from './cluster-crawl.js';

/** A request or a note of the frontier's. Its key is the host, a space, and its key within the host. */
const FrontierRow = record('FrontierRow', { json: string });

/** Offsets say how far a frontier on Kafka has come, so its database needs no cursors. */
export const NO_CURSORS = { fetched: 0, scored: 0, generation: 0 };

/** Some partitions of the changelog as they stand, each host's changes in order. */
export async function* changelogOf(
  crawl: ClusterCrawl,
  partitions: readonly number[],
  signal: AbortSignal,
): AsyncGenerator<Change[]> {
  const { brokers, layout, offsets, shelf } = crawl;
  const decoder = new Decoder([FrontierRow], shelf);
  const starts = await offsets.starts(partitionsOf([layout.changelog], partitions));
  for await (const { messages } of read(brokers, starts, signal, await offsets.ends(starts))) {
    await learnSchemas(crawl, decoder, messages);
    yield messages.flatMap(({ key: both, value }): Change[] => {
      const [, host, key] = /^(\S+) (.+)$/s.exec(String(both)) ?? [];
      const row = value && decoder.decode(value);
      return !host || row instanceof Error ? [] : [{ host, key, value: row && row.json }];
    });
  }
}

/** A fetcher's database: a scratch copy of its partitions of the changelog, which are the truth. */
export class FrontierCopy {
  readonly #folder = scratchFolder();
  #store: FrontierStore | undefined;
  /** The partitions of which it holds exactly what the changelog does. */
  #level: readonly number[] = [];

  constructor(private readonly crawl: ClusterCrawl) {}

  /** Makes it hold a term's partitions, reading only those that it lacks. Each term must begin with this. */
  async take(term: Term): Promise<FrontierStore> {
    const { layout, shelf } = this.crawl;
    const kept = this.#level.filter((partition) => term.kept.includes(partition));
    if (kept.length === 0) this.#startAfresh();
    else if (kept.length < this.#level.length)
      this.#store!.keepOnly((host) => kept.includes(layout.partitionOfHost(host)));
    this.#level = [];

    await announce(shelf, [FrontierRow]);
    const store = this.#store!;
    const lacking = term.partitions.filter((partition) => !kept.includes(partition));
    for await (const changes of changelogOf(this.crawl, lacking, term.over)) {
      store.restore(changes);
      store.commit(NO_CURSORS);
    }
    return store;
  }

  /** What has changed since it was last asked, for the changelog. */
  changes(): Outgoing[] {
    const { layout } = this.crawl;
    return this.#store!.changes().map(({ host, key, value }) => ({
      topic: layout.changelog,
      partition: layout.partitionOfHost(host),
      key: `${host} ${key}`,
      value: value === null ? null : encode(FrontierRow, { json: value }),
    }));
  }

  /** To be called when all its changes are in the changelog, and no more will come. */
  rest(partitions: readonly number[]): void {
    this.#level = partitions;
  }

  close(): void {
    this.#store?.close();
    this.#folder[1]();
  }

  #startAfresh(): void {
    const path = join(this.#folder[0], 'frontier.db');
    this.#store?.close();
    for (const ending of ['', '-wal', '-shm']) rmSync(path + ending, { force: true });
    this.#store = new FrontierStore(path, { journal: true });
  }
}
