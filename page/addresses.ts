import { normalizeUrl } from '../web/url.js';

/**
 * A link whose path no rule of URLs would change: an optional site, steps that are no dots and hold no escapes, and
 * perhaps a fragment. Most links are such, and parsing each would take a quarter of the time that a page does.
 */
const PLAIN_LINK = /^((?:https?:)?\/\/[\w.:-]+\/|\/|(?=[\w~-]))((?:[\w~-][\w.~,+=-]*(?:\/|(?=#|$)))*)(?:#|$)/;
const LONGEST_PLAIN_LINK = 1000;
const MOST_SITES = 10_000;

/** Sites, as `https://example.org/`, that have been found to be spelt as `normalizeUrl` spells them. */
const normalSites = new Set<string>();

/** A base such as `about:blank`, against which no link can be resolved, is passed over. */
export function baseOf(written: string | undefined, url: string): string {
  const base = written && normalizeUrl(written, url || undefined);
  return base && URL.canParse('x', base) ? base : url;
}

/**
 * Gives a function that does what `normalizeUrl` does against a base, and gives nothing for a link that cannot be
 * parsed. With no base, a relative link stays as written.
 */
export function resolverFor(base: string): (link: string) => string {
  const parse = (link: string): string => normalizeUrl(link, base || undefined) ?? (base ? '' : link.trim());
  if (!base.startsWith('http')) return parse;
  const folders = new Map<string, string>();
  return (link) => {
    const plain = link.length <= LONGEST_PLAIN_LINK && PLAIN_LINK.exec(link);
    if (!plain) return parse(link);
    const start = plain[1] || './';
    if (normalSites.has(start)) return link.slice(0, start.length + plain[2].length);
    let folder = folders.get(start);
    if (folder === undefined) folders.set(start, (folder = parse(start)));
    if (normalSites.size === MOST_SITES) normalSites.clear();
    if (folder === start) normalSites.add(folder);
    return folder && folder + plain[2];
  };
}
