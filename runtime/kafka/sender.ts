import type { Brokers } from './brokers.js';
import { Connection } from './connection.js';
import { CompressionTypes, type Producer } from './kafkajs.js';
import { byTopic, Places, type Place } from './places.js';

export interface Outgoing {
  readonly topic: string;
  readonly partition: number;
  readonly key: string | Buffer | null;
  /** `null` deletes the key from a compacted topic. */
  readonly value: Buffer | null;
  readonly headers?: Record<string, string>;
}

interface Waiting {
  readonly message: Outgoing;
  /** Set on the last message of a call. */
  readonly caller?: { resolve(): void; reject(error: unknown): void };
  readonly ends: Places;
}

/** A larger message goes by itself. */
const REQUEST_BYTES = 2 ** 21;
const REQUEST_MESSAGES = 4096;

/**
 * Sends one request at a time, so that messages keep their order, and gathers the next meanwhile. It is the plain
 * producer, which may repeat a message: kafkajs's idempotent one can lose a message that it has acknowledged.
 */
export class Sender {
  readonly #connection: Connection<Producer>;
  readonly #waiting: Waiting[] = [];
  #isSending = false;

  constructor(brokers: Brokers) {
    this.#connection = new Connection(brokers, async (kafka) => {
      const producer = kafka.producer({
        allowAutoTopicCreation: false,
        createPartitioner:
          () =>
          ({ message }) =>
            message.partition!,
      });
      await producer.connect();
      return producer;
    });
  }

  /** Resolves when every replica in sync has the messages, with the place after them in each partition. */
  async send(messages: readonly Outgoing[]): Promise<Place[]> {
    if (messages.length === 0) return [];
    const ends = new Places();
    await new Promise<void>((resolve, reject) => {
      for (const message of messages.slice(0, -1)) this.#waiting.push({ message, ends });
      this.#waiting.push({ message: messages.at(-1)!, ends, caller: { resolve, reject } });
      if (!this.#isSending) void this.#drain();
    });
    return ends.all;
  }

  close(): void {
    this.#connection.close();
  }

  async #drain(): Promise<void> {
    this.#isSending = true;
    try {
      while (this.#waiting.length > 0) {
        const request = this.#nextRequest();
        await this.#deliver(request);
        for (const { caller } of this.#waiting.splice(0, request.length)) caller?.resolve();
      }
    } catch (error) {
      for (const { caller } of this.#waiting.splice(0)) caller?.reject(error);
    }
    this.#isSending = false;
  }

  #nextRequest(): Waiting[] {
    const first = this.#waiting.slice(0, REQUEST_MESSAGES);
    let bytes = 0;
    const excess = first.findIndex(({ message }) => (bytes += message.value?.length ?? 0) > REQUEST_BYTES);
    return excess < 0 ? first : first.slice(0, Math.max(1, excess));
  }

  async #deliver(request: readonly Waiting[]): Promise<void> {
    const topicMessages = byTopic(
      request.map(({ message }) => message),
      (message) => message,
    ).map(({ topic, partitions: messages }) => ({ topic, messages }));
    const receipts = await this.#connection.ask((producer) =>
      producer.sendBatch({ topicMessages, acks: -1, timeout: 20_000, compression: CompressionTypes.LZ4 }),
    );
    const next = new Places(
      receipts.map(({ topicName: topic, partition, baseOffset }) => ({ topic, partition, offset: Number(baseOffset) })),
    );
    for (const { message, ends } of request) {
      const place = next.get(message)!;
      const end = [{ ...place, offset: place.offset + 1 }];
      next.set(end);
      ends.set(end);
    }
  }
}
