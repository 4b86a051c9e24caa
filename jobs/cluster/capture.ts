/** The capture as a topic. A host's visits are in one partition, and each has a key of its own, by which it can be deleted. */
import { Decoder, encode } from '../../runtime/kafka/codec.js';
import { captureKey, positionOf, type Layout } from '../../runtime/kafka/layout.js';
import { readable, type Link } from '../../runtime/kafka/link.js';
import { partitionsOf, type Place } from '../../runtime/kafka/places.js';
import { read } from '../../runtime/kafka/reader.js';
import type { Outgoing } from '../../runtime/kafka/sender.js';
import { isOutcome, Outcome, Response, type Fetched } from '../../schemas/topics.js';
import { hostOf } from '../../web/url.js';
import type { Whereabouts } from '../folder/controls.js';

export const CAPTURE_SCHEMAS = [Response, Outcome];

export function captureMessage(layout: Layout, fetched: Fetched): Outgoing {
  const { url } = fetched.visit;
  return {
    topic: layout.capture,
    partition: layout.partitionOfHost(hostOf(url)),
    key: captureKey(fetched.visit),
    value: isOutcome(fetched) ? encode(Outcome, fetched) : encode(Response, fetched),
  };
}

/** The visits from some places to the present ends of their partitions. */
export async function* visitsFrom(
  link: Link,
  starts: readonly Place[],
  signal: AbortSignal,
  warn?: (message: string) => void,
): AsyncGenerator<{ visits: Fetched[]; reached: readonly Place[] }> {
  const decoder = new Decoder<Fetched>(CAPTURE_SCHEMAS, link.shelf);
  for await (const { messages, reached } of read(link.brokers, starts, signal, await link.offsets.ends(starts))) {
    const visits = (await readable(link, decoder, messages)).flatMap((message) => {
      const fetched = decoder.decode(message.value!);
      if (!(fetched instanceof Error))
        return { ...fetched, visit: { ...fetched.visit, position: positionOf(message) } };
      warn?.(`${message.topic}, partition ${message.partition}, offset ${message.offset} is ${fetched.message}.`);
      return [];
    });
    yield { visits, reached };
  }
}

/** Every visit, each host's in the order in which they were made. */
export async function* capturedIn(link: Link, warn?: (message: string) => void): AsyncGenerator<Fetched> {
  const { capture, partitions } = link.layout;
  const starts = await link.offsets.starts(partitionsOf([capture], partitions));
  for await (const { visits } of visitsFrom(link, starts, link.brokers.closed, warn)) yield* visits;
}

/** Compaction keeps only the last copy of a visit that was appended twice, so one may be further on than its row says. */
export async function visitAt(link: Link, { id, url, position }: Whereabouts): Promise<Fetched | undefined> {
  const place = link.layout.placeAt(position);
  if (place.partition !== link.layout.partitionOfHost(hostOf(url)) || link.isForgotten(url)) return undefined;
  for await (const { visits } of visitsFrom(link, [place], link.brokers.closed)) {
    const found = visits.find(({ visit }) => visit.id === id);
    if (found) return found;
  }
  return undefined;
}
