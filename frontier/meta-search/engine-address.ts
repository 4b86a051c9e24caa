import { UsageError } from '../../schemas/errors.js';
import { hostOf, isCrawlable } from '../../web/url.js';

/** The address of an OpenSearch description, or a template with a place for the terms. */
export interface EngineAddress {
  readonly kind: 'opensearch' | 'template';
  readonly url: string;
  readonly host: string;
}

export const TERMS = /(\{|%7B)(searchTerms|query|q)(\}|%7D)|%s/gi;

const USAGE = 'Name an engine as searxng:URL, as opensearch:URL, or by an address with {searchTerms} in it.';

/** Errors do not repeat what was typed, which may hold a key. */
export function parseEngine(typed: string): EngineAddress {
  const [, kind = '', address] = /^(?:(searxng|opensearch)[:=])?(.*)$/is.exec(typed.trim())!;
  const url = URL.parse(address);
  if (!url || !isCrawlable(url.href))
    throw new UsageError(`An engine's address must start with http:// or https://. ${USAGE}`);
  if (url.username || url.password) throw new UsageError(`The engine ${url.hostname}: give its password with --auth.`);
  url.hash = '';
  const host = hostOf(url.href);
  if (/opensearch/i.test(kind)) return { kind: 'opensearch', url: url.href, host };
  if (kind) {
    url.pathname = url.pathname.replace(/\/?(search\/?)?$/, '/search');
    url.searchParams.set('format', 'json');
    url.searchParams.set('q', '{searchTerms}');
  }
  if ((url.pathname + url.search).search(TERMS) >= 0) return { kind: 'template', url: url.href, host };
  throw new UsageError(`The address of the engine ${host} has no place for the terms. ${USAGE}`);
}
