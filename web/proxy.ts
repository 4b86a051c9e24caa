import { isIP } from 'node:net';
import { codeOf } from '../schemas/errors.js';
import { addressPolicy, AddressRefused, systemResolver, type GuardOptions } from './address-guard.js';

export interface Proxy {
  /** An `http`, `https` or `socks5` URL, which may hold a user name and password. */
  readonly url: string;
  /** Rejects if a host is not to be asked for. */
  readonly guard: (host: string) => Promise<void>;
}

/**
 * A proxy opens the connections, so the address guard can only look a name up beforehand, and must like every answer.
 * A name that only the proxy can look up passes if it lies under a public suffix.
 */
export function guardedProxy(url: string, options: GuardOptions): Proxy {
  const allows = addressPolicy(options);
  const { resolve = systemResolver, isSeedHost } = options;

  async function addressesOf(name: string): Promise<string[]> {
    try {
      return isIP(name) ? [name] : (await resolve(name)).map(({ address }) => address);
    } catch (error) {
      const { parse } = await import('tldts');
      if (parse(name).isIcann) return [];
      throw new AddressRefused(name, `no public name: ${codeOf(error) ?? 'not found'}`);
    }
  }

  async function guard(host: string): Promise<void> {
    if (isSeedHost(host)) return;
    const name = host.replace(/^\[|\]$/g, '');
    const refused = (await addressesOf(name)).find((address) => !allows(name, address));
    if (refused) throw new AddressRefused(name, refused);
  }
  return { url, guard };
}
