/** Where a crawl may go. */
import { messageOf, UsageError } from '../schemas/errors.js';
import { SEED_PRIORITY } from '../schemas/want.js';
import type { StoredRequest } from '../store/request-table.js';
import { isWithinAny, parseDomains, siteOf } from './reach/domains.js';

type OneOrMore = string | readonly string[];

export interface ScopeRules {
  /** Stay on the seeds' sites. A site is a registered domain, with its subdomains. */
  readonly sameSite?: boolean;
  /** Stay on these domains and their subdomains. With `sameSite`, they are added to the seeds' sites. */
  readonly allowDomain?: OneOrMore;
  readonly denyDomain?: OneOrMore;
  /** Regular expressions, one of which an address must match. */
  readonly allowPattern?: OneOrMore;
  readonly denyPattern?: OneOrMore;
  /** The most links between a seed and a page. */
  readonly maxDepth?: number;
  readonly maxPagesPerHost?: number;
}

const listOf = (values: OneOrMore = []): string[] => [values].flat();

function parsePattern(typed: string): RegExp {
  try {
    return new RegExp(typed);
  } catch (error) {
    throw new UsageError(`${messageOf(error)}. A pattern is a regular expression, such as "\\.pdf$" or "/docs/".`);
  }
}

function decoded(url: string): string {
  try {
    return decodeURI(url);
  } catch {
    return url;
  }
}

/** A pattern may spell an address as it is sent, or as a browser shows it. */
const matches = (url: string, pattern: RegExp): boolean =>
  pattern.test(url) || (url.includes('%') && pattern.test(decoded(url)));

export class Scope {
  readonly #domains: Record<'allowed' | 'denied', string[]>;
  readonly #patterns: Record<'allowed' | 'denied', RegExp[]>;
  readonly #sites = new Set<string>();

  constructor(readonly rules: ScopeRules = {}) {
    this.#domains = { allowed: parseDomains(rules.allowDomain), denied: parseDomains(rules.denyDomain) };
    this.#patterns = {
      allowed: listOf(rules.allowPattern).map(parsePattern),
      denied: listOf(rules.denyPattern).map(parsePattern),
    };
  }

  /** How many seeds' sites the scope holds. */
  get sites(): number {
    return this.#sites.size;
  }

  hasSiteOf(host: string): boolean {
    return this.#sites.has(siteOf(host));
  }

  /** Takes the host of a seed, or one that a seed redirects to. */
  addSeedHost(host: string): void {
    if (this.rules.sameSite) this.#sites.add(siteOf(host));
  }

  /** The rule that denies a URL, if one does. */
  denial(url: string, host: string): string | undefined {
    for (const domain of this.#domains.denied) if (isWithinAny(host, [domain])) return `the domain ${domain} is denied`;
    for (const pattern of this.#patterns.denied) if (matches(url, pattern)) return `the pattern ${pattern} is denied`;
    return undefined;
  }

  /** Why a request is out of scope, if it is. Only a denial stops a seed, or an image of a page that is in scope. */
  refusal({
    url,
    host,
    depth,
    origin,
    claim,
  }: Pick<StoredRequest, 'url' | 'host' | 'depth' | 'origin' | 'claim'>): string | undefined {
    const { sameSite, maxDepth = Infinity } = this.rules;
    const domains = this.#domains.allowed;
    const patterns = this.#patterns.allowed;
    const denial = this.denial(url, host);
    if (denial) return denial;
    if (origin === 'seed' || origin === 'image') return undefined;
    if (depth > maxDepth) return `it is deeper than ${maxDepth}`;
    if (claim !== SEED_PRIORITY && patterns.length > 0 && !patterns.some((pattern) => matches(url, pattern)))
      return 'it matches no allowed pattern';
    if (domains.length > 0 && isWithinAny(host, domains)) return undefined;
    if (sameSite) return this.hasSiteOf(host) ? undefined : "it is on no seed's site";
    return domains.length > 0 ? 'it is on no allowed domain' : undefined;
  }
}
