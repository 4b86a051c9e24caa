import { UsageError } from '../schemas/errors.js';
import { keepTrust } from '../store/trust.js';
import { isModule, trusted } from '../store/user-module.js';

export interface TrustOptions {
  /** Paths, or `file:` URLs. */
  readonly modules: string | readonly string[];
}

/** Lets any crawl that this user opens on this machine run some modules. Gives their paths. */
export function trust({ modules }: TrustOptions): string[] {
  return [modules].flat().map((given) => {
    if (!isModule(given)) throw new UsageError(`${given} is no module. Give a .js or .ts file.`);
    const path = trusted(given);
    keepTrust(path);
    return path;
  });
}
