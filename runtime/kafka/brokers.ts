import { randomInt } from 'node:crypto';
import { DowserError, UsageError } from '../../schemas/errors.js';
import { Troubles } from '../troubles.js';
import { kafkaAt, rootOf, type Kafka } from './kafkajs.js';
import { security } from './security.js';
import { sharedController, unless } from './waiting.js';

const FIRST_ANSWER_MS = 8000;

/** `host:port`s, in a list or separated by commas. */
export function parseBrokers(given: string | readonly string[]): string[] {
  const typed = [given].flat().flatMap((list) => list.trim().split(/[\s,;]+/));
  if (typed.some((broker) => broker.includes('@')))
    throw new UsageError('Give a Kafka login in DOWSER_KAFKA_USERNAME and DOWSER_KAFKA_PASSWORD, not in an address.');
  const brokers = typed.filter(Boolean).map((broker) => {
    const [, host, port = '9092'] = /^(?:(?:kafka|plaintext):\/\/)?([\w.-]+)(?::(\d+))?\/?$/i.exec(broker) ?? [];
    if (!host || Number(port) > 65_535) throw new UsageError(`"${broker}" is not a broker. Write one as host:9092.`);
    return `${host}:${port}`;
  });
  if (brokers.length === 0) throw new UsageError('--kafka needs a broker, such as 127.0.0.1:9092.');
  return brokers;
}

/** A Kafka cluster as one process sees it: how to reach it, and whether that works just now. */
export class Brokers {
  readonly #security = security();
  readonly #closing = sharedController();

  private constructor(
    readonly addresses: readonly string[],
    readonly troubles: Troubles,
  ) {}

  /** Fails soon unless a broker answers. From then on, an outage only makes requests wait. */
  static async reach(addresses: readonly string[], say?: (news: string) => void): Promise<Brokers> {
    const brokers = new Brokers(addresses, new Troubles(say));
    const over = sharedController();
    const deadline = setTimeout(
      () => over.abort(new Error(`no answer in ${FIRST_ANSWER_MS / 1000} s`)),
      FIRST_ANSWER_MS,
    );
    const ask = async (address: string): Promise<void> => {
      const admin = brokers.client(over.signal, address).admin();
      await admin.connect();
      // A broker names the address at which it wants to be asked, and that may be one that only its neighbours reach.
      const { brokers: named } = await admin.describeCluster();
      await Promise.any(
        named.map(({ host, port }) => brokers.client(over.signal, `${host}:${port}`).admin().connect()),
      );
    };
    try {
      await unless([over.signal], Promise.any(addresses.map(ask)));
      return brokers;
    } catch (error) {
      const { message, broker = addresses[0] } = rootOf(error) as Error & { broker?: string };
      const advice = addresses.includes(broker)
        ? 'Check the address, and the DOWSER_KAFKA_ variables for TLS and SASL'
        : `It calls itself ${broker}: check its advertised.listeners`;
      throw new DowserError(`Kafka at ${addresses.join(',')} cannot be reached: ${message.trim()}. ${advice}.`);
    } finally {
      clearTimeout(deadline);
      over.abort();
    }
  }

  /** Aborts at `close`, and ends every request. */
  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  client(closed: AbortSignal, address = this.addresses[randomInt(this.addresses.length)]): Kafka {
    return kafkaAt(address, this.#security, closed);
  }

  close(): void {
    this.#closing.abort(new DowserError(`The connection to Kafka at ${this.addresses.join(',')} was closed.`));
  }
}
