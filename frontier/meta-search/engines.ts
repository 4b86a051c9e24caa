/** Search engines as users name them, and their answers. */
import { DomUtils, parseDocument } from 'htmlparser2';
import { readHtml } from '../../page/read.js';
import { parseListing } from '../../page/syndication.js';
import { DowserError } from '../../schemas/errors.js';
import { hostOf, isCrawlable, normalizeUrl } from '../../web/url.js';
import { isSameSite } from '../reach/domains.js';
import { TERMS, type EngineAddress } from './engine-address.js';

/** Gives the text at an address. */
export type Get = (url: string) => Promise<string>;

const RESULTS_TAKEN = 20;
const FORMATS = ['application/rss+xml', 'application/atom+xml', 'application/json', 'text/html'];
const ADDRESS_FIELDS = ['url', 'link', 'href'];
const MAX_NESTING = 8;

/** OpenSearch 1.1: a description's best template for a GET of results, with all but the terms filled in. */
function templateIn(xml: string, address: string): string {
  const urls = DomUtils.findAll(
    ({ name }) => /^(\w+:)?Url$/.test(name),
    parseDocument(xml, { xmlMode: true }).children,
  ).filter(
    ({ attribs: { rel = 'results', method = 'get', template } }) =>
      template && /\bresults\b/.test(rel) && /^get$/i.test(method),
  );
  const best = FORMATS.flatMap((format) => urls.filter(({ attribs }) => attribs.type?.startsWith(format))).at(0);
  if (!best) throw new DowserError('its OpenSearch description has no template for results that can be read');
  const { template, indexOffset = '1', pageOffset = '1' } = best.attribs;
  const parameters = DomUtils.findAll(({ name }) => /^(\w+:)?Param(eter)?$/.test(name), best.children);
  const added = parameters.map(({ attribs }) => `${encodeURIComponent(attribs.name)}=${attribs.value}`).join('&');
  const values: Partial<Record<string, string>> = {
    ...{ searchTerms: '{searchTerms}', count: String(RESULTS_TAKEN), startIndex: indexOffset, startPage: pageOffset },
    ...{ language: '*', inputEncoding: 'UTF-8', outputEncoding: 'UTF-8' },
  };
  const filled = (added ? `${template}${template.includes('?') ? '&' : '?'}${added}` : template).replace(
    /\{([\w:]+)\??\}/g,
    (_, name: string) => values[name] ?? '',
  );
  const url = normalizeUrl(filled, address);
  if (url && isCrawlable(url) && isSameSite(hostOf(url), hostOf(address))) return url;
  throw new DowserError('its OpenSearch description names another site. Give that one with --engine, if you trust it');
}

/** The address of each object in a list, wherever the lists lie. SearXNG's results come without its other lists. */
function addressesInJson(value: unknown, nesting = 0, isListed = false): string[] {
  if (typeof value === 'string') return isListed && /^https?:/.test(value) ? [value] : [];
  if (typeof value !== 'object' || value === null || nesting > MAX_NESTING) return [];
  const fields = value as Record<string, unknown>;
  const own = ADDRESS_FIELDS.map((name) => fields[name]).find((field) => typeof field === 'string');
  if (isListed && own) return [own];
  const parts = fields.results ? [fields.results] : Object.values(fields);
  return parts.flatMap((part) => addressesInJson(part, nesting + 1, Array.isArray(value)));
}

/** Many engines send a click through an address of their own, with the result's in a parameter. */
function addressesInHtml(html: string, address: string): string[] {
  const isOwn = (url: string): boolean => isSameSite(hostOf(url), hostOf(address));
  const unwrapped = (url: string): string[] =>
    isOwn(url)
      ? [...new URL(url).searchParams.values()].filter((value) => /^https?:\/\//.test(value)).slice(0, 1)
      : [url];
  const urls = readHtml(html, address)
    .links.map(({ url }) => url)
    .filter(isCrawlable);
  const outside = urls.flatMap(unwrapped);
  // A site's own search has only its own pages to give.
  return outside.length > 0 ? outside : urls;
}

/** The results in an answer, be it JSON, RSS, Atom or HTML, the best first. */
export function resultsIn(answer: string, address: string): string[] {
  const written = /^\s*[[{]/.test(answer)
    ? addressesInJson(JSON.parse(answer))
    : /<(rss|feed|rdf:RDF)[\s>]/.test(answer.slice(0, 2000))
      ? parseListing(answer).entries.flatMap((entry) => (entry.isListing ? [] : entry.address))
      : addressesInHtml(answer, address);
  const urls = written.flatMap((url) => normalizeUrl(url.trim(), address) ?? []).filter(isCrawlable);
  return [...new Set(urls)].slice(0, RESULTS_TAKEN);
}

export class Engine {
  /** Its host alone, since its address may hold a key. */
  readonly name: string;
  #template: string | undefined;

  constructor(
    private readonly address: EngineAddress,
    private readonly get: Get,
  ) {
    this.name = address.host;
    if (address.kind === 'template') this.#template = address.url;
  }

  async search(query: string): Promise<string[]> {
    this.#template ??= templateIn(await this.get(this.address.url), this.address.url);
    const url = this.#template.replace(TERMS, () => encodeURIComponent(query));
    return resultsIn(await this.get(url), url);
  }
}
