import { Decoder } from '../../runtime/kafka/codec.js';
import { DeadLetter, keyOf, resent } from '../../runtime/kafka/dead-letters.js';
import { read } from '../../runtime/kafka/reader.js';
import type { Outgoing } from '../../runtime/kafka/sender.js';
import type { ClusterCrawl } from './cluster-crawl.js';
import { openCrawl } from './open.js';
import type { ClusterAddress } from './options.js';

export interface DeadLetterOptions extends ClusterAddress {
  readonly dir?: string;
  /** Only those of this stage. */
  readonly stage?: string;
  /** Send each to its stage again, and take it off the list. */
  readonly resend?: boolean;
}

export interface ListedLetter extends Pick<
  DeadLetter,
  'stage' | 'generation' | 'url' | 'cause' | 'topic' | 'partition' | 'offset'
> {
  /** ISO 8601, in UTC. */
  readonly failedAt: string;
  readonly bytes: number;
}

/** The letters that are on the list. The topic is read twice, so that only their offsets need be held. */
export async function* lettersOf({ brokers, offsets, layout, shelf }: ClusterCrawl): AsyncGenerator<DeadLetter> {
  const starts = await offsets.starts([{ topic: layout.deadLetters, partition: 0 }]);
  const ends = await offsets.ends(starts);
  const latest = new Map<string, number>();
  for await (const { messages } of read(brokers, starts, brokers.closed, ends))
    for (const { key, offset } of messages) latest.set(String(key), offset);
  const decoder = new Decoder([DeadLetter], shelf);
  for await (const { messages } of read(brokers, starts, brokers.closed, ends)) {
    for (const { key, offset, value } of messages) {
      const letter = value && latest.get(String(key)) === offset && decoder.decode(value);
      if (letter && !(letter instanceof Error)) yield letter;
    }
  }
}

export const struckOff = ({ layout }: ClusterCrawl, letter: DeadLetter): Outgoing => ({
  topic: layout.deadLetters,
  partition: 0,
  key: keyOf(letter),
  value: null,
});

export async function* listLetters(options: DeadLetterOptions): AsyncGenerator<ListedLetter> {
  const crawl = await openCrawl(options);
  try {
    for await (const letter of lettersOf(crawl)) {
      const { stage, generation, url, cause, topic, partition, offset, failedAt, value } = letter;
      if (stage !== (options.stage ?? stage) || !crawl.catalog.generations.get(generation)) continue;
      if (options.resend)
        for (const message of [resent(letter), struckOff(crawl, letter)]) await crawl.sender.send([message]);
      yield {
        stage,
        generation,
        url,
        cause,
        failedAt: new Date(failedAt).toISOString(),
        topic,
        partition,
        offset,
        bytes: value.length,
      };
    }
  } finally {
    crawl.brokers.close();
  }
}
