/** A crawl's folder may be someone else's, so that it names a server is no reason to send that the user's login. */
import { DowserError } from '../schemas/errors.js';
import { agreeTo, isTrusted } from './trust.js';

const SECRETS = ['DOWSER_INDEX_API_KEY', 'DOWSER_INDEX_PASSWORD', 'DOWSER_KAFKA_PASSWORD'];

const secretAtStake = (): string | undefined => SECRETS.find((name) => process.env[name]);

/** An index's URL, or a broker's host and port. */
export const isServer = (given: string): boolean => /^(https?:\/\/\S+|[\w.-]+:\d+)$/.test(given);

/** For servers that the user has named, or that brokers have which passed `checkServers`. */
export function trustServers(addresses: readonly string[]): void {
  if (secretAtStake()) addresses.filter(isServer).forEach(agreeTo);
}

/** For servers that only a folder names. */
export function checkServers(folder: string, addresses: readonly string[]): void {
  const secret = secretAtStake();
  const unknown = secret ? addresses.filter((address) => !isServer(address) || !isTrusted(address)) : [];
  if (unknown.length === 0) return;
  throw new DowserError(
    `${secret} is set, and ${folder} names a server that you have not named here: ${unknown.join(' ')}. If it may have your login, give its address to: dowser trust`,
  );
}
