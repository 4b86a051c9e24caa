import { UsageError } from '../schemas/errors.js';
import { isServer } from '../store/server-trust.js';
import { keepTrust } from '../store/trust.js';
import { isModule, trusted } from '../store/user-module.js';

export interface TrustOptions {
  /** Paths, or `file:` URLs. */
  readonly modules?: string | readonly string[];
  /** Elasticsearch's URL, or a broker's `host:port`, as a crawl's folder spells it. */
  readonly servers?: string | readonly string[];
}

function pathOf(given: string): string {
  if (isModule(given)) return trusted(given);
  throw new UsageError(`${given} is no module. Give a .js or .ts file, or a server's address.`);
}

function addressOf(given: string): string {
  if (isServer(given)) return given.replace(/\/+$/, '');
  throw new UsageError(`${given} is no server's address. Write one as https://host:9200 or host:9092.`);
}

/** Lets any crawl that this user opens on this machine run some modules, and log in to some servers. Gives their names. */
export function trust({ modules = [], servers = [] }: TrustOptions): string[] {
  const entries = [...[modules].flat().map(pathOf), ...[servers].flat().map(addressOf)];
  entries.forEach(keepTrust);
  return entries;
}
