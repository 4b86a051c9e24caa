import { hash } from 'node:crypto';

const MAX_URL_LENGTH = 4096;

const UNRESERVED = /[\w.~-]/;
const TRACKING = /^(utm_\w+|gclid|fbclid|msclkid)=/;

/** RFC 3986's one spelling of each escape: none for an unreserved character, and upper case for the rest. */
export function normalizeEscapes(text: string): string {
  // Beside a stray %, undoing an escape could make a new one.
  if (/%(?![0-9a-f]{2})/i.test(text)) return text;
  return text.replace(/%[0-9a-f]{2}/gi, (escape) => {
    const character = String.fromCharCode(parseInt(escape.slice(1), 16));
    return UNRESERVED.test(character) ? character : escape.toUpperCase();
  });
}

/**
 * A link's one spelling: absolute, as a browser would send it, with no fragment, credentials or tracking parameters.
 * What may change the page stays: letter case in the path, a trailing slash, the order of parameters.
 */
export function normalizeUrl(link: string, base?: string): string | undefined {
  // A base is parsed again for each link, so it is left out where it cannot matter.
  const url = URL.parse(link, /^https?:\/\//.test(link) ? undefined : base);
  if (!url) return undefined;
  // Setters parse the URL again, so those that would change nothing are skipped.
  if (!/[#%?@]/.test(url.href)) return url.href;
  url.hash = url.username = url.password = '';
  url.search = url.search
    .slice(1)
    .split('&')
    .filter((parameter) => !TRACKING.test(parameter))
    .join('&')
    .replace(/^\?/, '??');
  return normalizeEscapes(url.href);
}

export const isCrawlable = (url: string): boolean => url.length <= MAX_URL_LENGTH && /^https?:/.test(url);

/** The scheme, host and port of a normalised HTTP URL. */
export const originOf = (url: string): string => url.slice(0, url.indexOf('/', 8));

/** The host of a normalised HTTP URL. Politeness is kept by host, whatever the scheme and port. */
export const hostOf = (url: string): string => originOf(url).replace(/^https?:\/\/|:\d+$/g, '');

/** Names a request, in the frontier, the index and exports. */
export const requestId = (url: string): string => hash('sha256', `GET ${url}`).slice(0, 32);
