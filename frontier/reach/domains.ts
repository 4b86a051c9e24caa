/** Domains as users name them, and the sites that hosts belong to. */
import { createRequire } from 'node:module';
import { domainToASCII } from 'node:url';
import { UsageError } from '../../schemas/errors.js';

/** A domain as people type it: `Example.org`, `*.example.org`, `https://example.org/`, `例子.中国`. */
function parseDomain(typed: string): string {
  const bare = typed.replace(/^\w+:\/\//, '').replace(/^\*?\.|\.?(:\d+)?\/?$/g, '');
  const domain = /[/*?#@]/.test(bare) ? '' : domainToASCII(bare);
  if (!domain) throw new UsageError(`"${typed}" is not a domain. Write one as example.org, without a path.`);
  return domain;
}

export const parseDomains = (typed: string | readonly string[] = []): string[] =>
  [typed].flat().flatMap((list) =>
    list
      .trim()
      .split(/\s*[,;，；\s]\s*(?=\S)/)
      .map(parseDomain),
  );

/** Whether a host is one of some domains, or under one. */
export const isWithinAny = (host: string, domains: readonly string[]): boolean =>
  domains.some((domain) => `.${host.replace(/\.$/, '')}`.endsWith(`.${domain}`));

let suffixes: typeof import('tldts') | undefined;

/** A host's registered domain. The list of public suffixes is loaded when it is first needed. */
export function siteOf(host: string): string {
  suffixes ??= createRequire(import.meta.url)('tldts') as typeof import('tldts');
  return suffixes.getDomain(host, { allowPrivateDomains: true }) ?? host;
}

export const isSameSite = (host: string, other: string): boolean => host === other || siteOf(host) === siteOf(other);
