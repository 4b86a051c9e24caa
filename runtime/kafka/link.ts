import type { Brokers } from './brokers.js';
import type { Decoder } from './codec.js';
import { urlInCaptureKey, type Layout } from './layout.js';
import type { Offsets } from './offsets.js';
import type { Received } from './reader.js';
import type { TopicShelf } from './topic-shelf.js';

/** What joins a process to one crawl on Kafka. */
export interface Link {
  readonly brokers: Brokers;
  readonly offsets: Offsets;
  readonly layout: Layout;
  /** The control topic, and the folder that holds this process's copy of it. */
  readonly shelf: TopicShelf;
  readonly shelfFolder: string;
  /** Whether the user has had a page removed. Kafka sheds its messages only in time. */
  isForgotten(url: string): boolean;
}

/** A writer announces its schema first, so the schemas of some messages are on the shelf after this. */
export async function learnSchemas(
  { shelf }: Link,
  decoder: Decoder<unknown>,
  messages: readonly Received[],
): Promise<void> {
  if (messages.some(({ value }) => value && decoder.lacksSchemaOf(value))) await shelf.catchUp();
}

/** Leaves out deletions and forgotten pages, and makes ready to decode the rest. */
export async function readable(
  link: Link,
  decoder: Decoder<unknown>,
  messages: readonly Received[],
): Promise<Received[]> {
  await learnSchemas(link, decoder, messages);
  const isForgotten = ({ topic, key }: Received): boolean =>
    topic === link.layout.capture && link.isForgotten(urlInCaptureKey(key));
  return messages.filter((message) => message.value !== null && !isForgotten(message));
}
