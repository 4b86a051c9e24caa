import { lookup } from 'node:dns/promises';
import type { LookupAddress } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { buildConnector } from 'undici';
import { UsageError } from '../schemas/errors.js';

export type Resolver = (hostname: string) => Promise<readonly LookupAddress[]>;

export const systemResolver: Resolver = (hostname) => lookup(hostname, { all: true });

export interface GuardOptions {
  /** Whether the user gave a seed on a host, spelt as in a URL. Such a host may have any address. */
  readonly isSeedHost: (host: string) => boolean;
  /** Networks in CIDR notation, or single addresses. */
  readonly allowNet?: readonly string[];
  readonly resolve?: Resolver;
}

export class AddressRefused extends Error {
  constructor(host: string, address: string) {
    super(`${host === address ? host : `${host} (${address})`} is not a public address`);
  }
}

const CONNECT_TIMEOUT_MS = 10_000;
/** IPv6 networks whose last 32 bits are the IPv4 address that is really reached: NAT64, and the old compatible form. */
const CARRYING_IPV4 = ['64:ff9b::/96', '::/96'].map((network) => ipaddr.IPv6.parseCIDR(network));

type Address = ipaddr.IPv4 | ipaddr.IPv6;

export function parseNetwork(text: string): [Address, number] {
  if (ipaddr.isValidCIDR(text) && isIP(text.split('/')[0])) return ipaddr.parseCIDR(text);
  if (isIP(text)) return [ipaddr.parse(text), isIP(text) === 4 ? 32 : 128];
  throw new UsageError(`"${text}" is not a network. Write one as 10.0.0.0/8 or fd00::/8.`);
}

function isPublic(address: Address): boolean {
  const carries = address.kind() === 'ipv6' && CARRYING_IPV4.some((network) => address.match(network));
  return (carries ? ipaddr.fromByteArray(address.toByteArray().slice(12)) : address).range() === 'unicast';
}

/** Decides whether a host may be reached at an address. */
export function addressPolicy({ isSeedHost, allowNet = [] }: GuardOptions): (host: string, address: string) => boolean {
  const networks = allowNet.map(parseNetwork);
  return (host, text) => {
    if (isSeedHost(isIP(host) === 6 ? `[${host}]` : host)) return true;
    const address = ipaddr.process(text);
    return (
      isPublic(address) || networks.some((network) => network[0].kind() === address.kind() && address.match(network))
    );
  };
}

/**
 * Opens connections only to addresses that the policy allows. The socket is given the very addresses that were checked,
 * so a name cannot answer one way for the check and another for the connection.
 */
export function guardedConnector(options: GuardOptions): buildConnector.connector {
  const allows = addressPolicy(options);
  const { resolve = systemResolver } = options;

  const guardedLookup: LookupFunction = (hostname, { all }, done) => {
    resolve(hostname).then(
      (found) => {
        const allowed = found.filter(({ address }) => allows(hostname, address));
        if (allowed.length === 0) done(new AddressRefused(hostname, found[0]?.address), []);
        else done(null, all ? allowed : allowed[0].address, allowed[0].family);
      },
      (error: Error) => done(error, []),
    );
  };
  const connect = buildConnector({ timeout: CONNECT_TIMEOUT_MS, lookup: guardedLookup });

  return (target, done) => {
    // A literal address is never looked up.
    const { hostname } = target;
    if (isIP(hostname) && !allows(hostname, hostname))
      queueMicrotask(() => done(new AddressRefused(hostname, hostname), null));
    else connect(target, done);
  };
}
