import { DowserError } from '../../schemas/errors.js';
import type { Brokers } from './brokers.js';
import { clusterOf, rootOf, type Cluster, type Kafka } from './kafkajs.js';
import { pause, sharedController, unless } from './waiting.js';

const LONGEST_WAIT_MS = 1000;

/** A broker said no, and would say so again. `type` is the protocol's name for why. */
export class Refusal extends DowserError {
  constructor(
    readonly type: string,
    message: string,
  ) {
    super(`Kafka refused a request (${type}): ${message}.`);
  }
}

/**
 * One of kafkajs's clients. After a failure it is replaced and not mended, as it would go on with what it knew of dead
 * brokers and deleted topics. A broker answers a connection's requests in turn, so each slow kind needs its own.
 */
export class Connection<Client> {
  #current: { readonly client: Promise<Client>; readonly closing: AbortController } | undefined;
  readonly #ended = new AbortController();

  constructor(
    private readonly brokers: Brokers,
    private readonly open: (kafka: Kafka) => Promise<Client>,
  ) {}

  /** Repeats a request until it is answered or refused, or `signal` aborts. */
  async ask<T>(request: (client: Client) => Promise<T>, signal = this.brokers.closed): Promise<T> {
    const stops = [signal, this.brokers.closed, this.#ended.signal];
    for (let waitMs = 25; ; waitMs = Math.min(2 * waitMs, LONGEST_WAIT_MS)) {
      for (const stop of stops) stop.throwIfAborted();
      const current = (this.#current ??= this.#connect());
      try {
        const answer = await unless([signal, current.closing.signal], current.client.then(request));
        this.brokers.troubles.clear(this);
        return answer;
      } catch (error) {
        const { type, retriable, message } = rootOf(error);
        if (error instanceof DowserError) throw error;
        if (type && retriable === false) {
          this.brokers.troubles.clear(this);
          throw new Refusal(type, message);
        }
        if (this.#current === current) this.#cut();
        if (!stops.some(({ aborted }) => aborted)) this.brokers.troubles.note(this, `Waiting for Kafka: ${message}`);
        await pause(waitMs, signal);
      }
    }
  }

  /** Ends every request, for good. */
  close(): void {
    this.#ended.abort();
    this.#cut();
    this.brokers.troubles.clear(this);
  }

  readonly #cut = (): void => {
    this.brokers.closed.removeEventListener('abort', this.#cut);
    this.#current?.closing.abort();
    this.#current = undefined;
  };

  #connect(): { client: Promise<Client>; closing: AbortController } {
    const closing = sharedController();
    this.brokers.closed.addEventListener('abort', this.#cut);
    return { client: this.open(this.brokers.client(closing.signal)), closing };
  }
}

/** A connection that knows who leads the partitions of some topics. */
export const connectionFor = (brokers: Brokers, topics: readonly string[]): Connection<Cluster> =>
  new Connection(brokers, async (kafka) => {
    const cluster = clusterOf(kafka);
    await cluster.connect();
    await cluster.addMultipleTargetTopics([...topics]);
    return cluster;
  });
