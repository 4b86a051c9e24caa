/** Where an index is, as plain data that holds no secret. */
import { randomBytes } from 'node:crypto';
import { UsageError } from '../schemas/errors.js';

/** A crawl's place on an Elasticsearch server. */
export interface IndexServer {
  readonly url: string;
  /** The alias of the live generation. The names of the crawl's indexes are this, a dot and more. */
  readonly name: string;
  /** Marks the indexes that this crawl made, which are the only ones that it alters. */
  readonly owner: string;
}

export interface SqliteAddress {
  readonly kind: 'sqlite';
  readonly path: string;
}

export interface ElasticsearchAddress extends IndexServer {
  readonly kind: 'elasticsearch';
  readonly generation: number;
}

/** One generation's index. */
export type IndexAddress = SqliteAddress | ElasticsearchAddress;

const NAME = /^[a-z\d][a-z\d_-]{0,99}$/;

/** No message here repeats the address, in which a user may have put a password. */
function parse(given: string): { url: string; name: string } {
  const text = given.trim();
  const spelt = text.includes('://')
    ? text
    : `${/^(localhost|127\.[\d.]+)(?![^:/])/i.test(text) ? 'http' : 'https'}://${text}`;
  const address = URL.canParse(spelt) ? new URL(spelt) : undefined;
  if (!address || !/^https?:$/.test(address.protocol) || address.search)
    throw new UsageError('--index takes the address of an Elasticsearch server, such as http://localhost:9200/NAME.');
  if (address.username || address.password) {
    throw new UsageError(
      '--index must not hold a password. Put it in DOWSER_INDEX_USERNAME and DOWSER_INDEX_PASSWORD instead.',
    );
  }
  const [, prefix, name] = /^(.*?)\/?([^/]*)\/*$/.exec(address.pathname)!;
  if (name && !NAME.test(name))
    throw new UsageError(
      'The name that ends --index may have up to 100 small letters, digits, hyphens and underscores.',
    );
  return { url: address.origin + prefix, name };
}

/**
 * Reads `--index URL` for a new crawl. The last part of the path is the index's name. With none, it is made from the
 * crawl's name and its owner, so that two crawls never meet by chance. Each call gives a new owner: keep the result.
 */
export function indexServerAt(given: string, crawl: string): IndexServer {
  const { url, name } = parse(given);
  const owner = randomBytes(8).toString('hex');
  const words =
    crawl
      .toLowerCase()
      .slice(0, 60)
      .match(/[a-z\d]+/g) ?? [];
  return { url, name: name || ['dowser', ...words, owner.slice(0, 6)].join('-'), owner };
}

/** Reads `--index URL` for a crawl that has a server already. The server may have moved, but the name stays. */
export function movedTo(given: string, server: IndexServer): IndexServer {
  const { url, name } = parse(given);
  if (name && name !== server.name)
    throw new UsageError(`This crawl's index is named ${server.name}. Leave --index out, or start another crawl.`);
  return { ...server, url };
}

export const generationOn = (server: IndexServer, generation: number): IndexAddress => ({
  kind: 'elasticsearch',
  ...server,
  generation,
});
