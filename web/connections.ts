import { Client, errors } from 'undici';
import { Recent } from './recent.js';

const MOST_IDLE_ORIGINS = 2048;

/**
 * Kept-alive connections, each lent to one request at a time. undici's own Agent has no limit on the idle ones, of which
 * a crawl of many hosts leaves thousands a second.
 */
export class Connections {
  readonly #idle = new Recent<string, Client[]>(MOST_IDLE_ORIGINS, (idle) => idle.forEach(drop));
  readonly #lent = new Set<Client>();

  constructor(private readonly options: Client.Options) {}

  /** It connects when it is first used, and again if the server has closed it. */
  borrow(origin: string): Client {
    const connection = this.#idle.get(origin)?.pop() ?? new Client(origin, this.options);
    this.#lent.add(connection);
    return connection;
  }

  /** A connection whose response was not read to its end cannot be used again. */
  giveBack(origin: string, connection: Client, isSound: boolean): void {
    if (!this.#lent.delete(connection)) return;
    if (isSound) this.#idle.set(origin, [...(this.#idle.get(origin) ?? []), connection]);
    else setImmediate(drop, connection);
  }

  /** Drops every connection, and the requests on them. */
  async destroy(): Promise<void> {
    const all = [...this.#lent, ...[...this.#idle.values()].flat()];
    this.#lent.clear();
    this.#idle.clear();
    await Promise.all(all.map((connection) => connection.destroy(DROPPED)));
  }
}

/** Made once, as an error's stack costs more than closing a socket does. */
const DROPPED = new errors.ClientDestroyedError();

const drop = (connection: Client): void => void connection.destroy(DROPPED);
