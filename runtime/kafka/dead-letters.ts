/** Messages that a stage could not read, or failed on. Each is kept whole, so that it can be sent again. */
import { bytes, int, long, record, string, timestamp, type Infer } from '../../schemas/avro.js';
import { encode } from './codec.js';
import { positionOf, type Layout } from './layout.js';
import type { Received } from './reader.js';
import type { Outgoing } from './sender.js';

export const DeadLetter = record('DeadLetter', {
  stage: string,
  generation: int,
  /** Empty if the message could not be read. */
  url: string,
  cause: string,
  failedAt: timestamp,
  /** Where it was read. */
  topic: string,
  partition: int,
  offset: long,
  /** The topic that it is to be sent to again. */
  returnTo: string,
  /** Its place in the capture, if it was read there, and otherwise -1. */
  position: long,
  key: bytes,
  value: bytes,
});
export type DeadLetter = Infer<typeof DeadLetter>;

/** Marks a message that is sent again, and holds its `position`. */
const RESENT = 'dowser-resent';

export const isResent = ({ headers }: Received): boolean => RESENT in headers;

export const positionIn = (layout: Layout, message: Received): number =>
  message.topic === layout.capture ? positionOf(message) : Number(message.headers[RESENT]?.toString() ?? -1);

/** A message that fails twice, because its stage was restarted, makes one letter. */
export const keyOf = ({ topic, partition, offset }: Pick<DeadLetter, 'topic' | 'partition' | 'offset'>): string =>
  `${topic} ${partition} ${offset}`;

export function deadLetterFor(
  layout: Layout,
  message: Received,
  failure: Pick<DeadLetter, 'stage' | 'generation' | 'url' | 'cause' | 'returnTo'>,
): Outgoing {
  const { topic, partition, offset, key, value } = message;
  const letter: DeadLetter = {
    ...failure,
    failedAt: Date.now(),
    topic,
    partition,
    offset,
    position: positionIn(layout, message),
    key: key ?? Buffer.alloc(0),
    value: value!,
  };
  return { topic: layout.deadLetters, partition: 0, key: keyOf(letter), value: encode(DeadLetter, letter) };
}

export const resent = ({ returnTo, partition, position, key, value }: DeadLetter): Outgoing => ({
  topic: returnTo,
  partition,
  key: Buffer.from(key),
  value: Buffer.from(value),
  headers: { [RESENT]: String(position) },
});
