/** Where a crawl may go. */
import { domainToASCII } from 'node:url';
import { messageOf, UsageError } from '../schemas/errors.js';
import type { StoredRequest } from '../store/request-table.js';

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

/** A domain as people type it: `Example.org`, `*.example.org`, `https://example.org/`, `例子.中国`. */
function parseDomain(typed: string): string {
  const bare = typed.replace(/^\w+:\/\//, '').replace(/^\*?\.|\.?(:\d+)?\/?$/g, '');
  const domain = /[/*?#@]/.test(bare) ? '' : domainToASCII(bare);
  if (!domain) throw new UsageError(`"${typed}" is not a domain. Write one as example.org; for a path, use a pattern.`);
  return domain;
}

const parseDomains = (typed?: OneOrMore): string[] =>
  listOf(typed).flatMap((list) =>
    list
      .trim()
      .split(/\s*[,;，；\s]\s*(?=\S)/)
      .map(parseDomain),
  );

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

const within = (host: string) => (domain: string) => `.${host.replace(/\.$/, '')}`.endsWith(`.${domain}`);
/** A pattern may spell an address as it is sent, or as a browser shows it. */
const matching = (url: string) => (pattern: RegExp) =>
  pattern.test(url) || (url.includes('%') && pattern.test(decoded(url)));

export class Scope {
  readonly #domains: Record<'allowed' | 'denied', string[]>;
  readonly #patterns: Record<'allowed' | 'denied', RegExp[]>;
  readonly #sites = new Set<string>();

  /** `siteOf` gives a host's site. */
  constructor(
    readonly rules: ScopeRules = {},
    private readonly siteOf = (host: string): string => host,
  ) {
    this.#domains = { allowed: parseDomains(rules.allowDomain), denied: parseDomains(rules.denyDomain) };
    this.#patterns = {
      allowed: listOf(rules.allowPattern).map(parsePattern),
      denied: listOf(rules.denyPattern).map(parsePattern),
    };
  }

  /** Tells whether a seed on a host widens the scope. */
  addSeedHost(host: string): boolean {
    const { size } = this.#sites;
    return this.rules.sameSite === true && this.#sites.add(this.siteOf(host)).size > size;
  }

  /** Why a request is out of scope, if it is. Only a denial stops a seed, or an image of a page that is in scope. */
  refusal({ url, host, depth, origin }: Pick<StoredRequest, 'url' | 'host' | 'depth' | 'origin'>): string | undefined {
    const { sameSite, maxDepth = Infinity } = this.rules;
    const [domains, patterns] = [this.#domains, this.#patterns];
    const denial = domains.denied.find(within(host)) ?? patterns.denied.find(matching(url));
    if (denial) return `${typeof denial === 'string' ? 'the domain' : 'the pattern'} ${denial} is denied`;
    if (origin === 'seed' || origin === 'image') return undefined;
    if (depth > maxDepth) return `it is deeper than ${maxDepth}`;
    if (patterns.allowed.length > 0 && !patterns.allowed.some(matching(url))) return 'it matches no allowed pattern';
    if (domains.allowed.some(within(host))) return undefined;
    if (sameSite) return this.#sites.has(this.siteOf(host)) ? undefined : "it is on no seed's site";
    return domains.allowed.length > 0 ? 'it is on no allowed domain' : undefined;
  }
}

/** Checks the rules. The list of public suffixes is large, and is loaded only where sites are told apart. */
export async function openScope(rules: ScopeRules): Promise<Scope> {
  if (!rules.sameSite) return new Scope(rules);
  const { getDomain } = await import('tldts');
  return new Scope(rules, (host) => getDomain(host, { allowPrivateDomains: true }) ?? host);
}
