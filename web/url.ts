import { hash } from 'node:crypto';

const MAX_URL_LENGTH = 4096;
const MAX_FORM_LENGTH = 2 ** 16;
const POST_MARK = '#post:';

const UNRESERVED = /[\w.~-]/;
const TRACKING = /(utm_\w+|gclid|fbclid|msclkid)=/;
/** A name as plain as `sid` may number a story, so its value must look like a session's too. */
const SESSION =
  /(phpsessid|jsessionid|aspsessionid\w*|oscsid|zenid|cfid|cftoken)=|(sid|sess|session|sess(ion)?[_-]?id)=[\da-f]{32}(?![^&])/;
const DROPPED = [new RegExp(`^${TRACKING.source}`), new RegExp(`^(${SESSION.source})`, 'i')];
/** As Java and ASP.NET write one into a path. */
const SESSION_IN_PATH = /;jsessionid=[^/?;]*|\/\(S\([\da-z]{24}\)\)(?=\/)/gi;

/** An address without this has nothing to drop. */
const MAY_DROP = new RegExp(`[@;(]|\\?$|[?&](${TRACKING.source}|${SESSION.source})`, 'i');
/** An escape in lower case, or one that may be of an unreserved character. */
const ODD_ESCAPE = /%([a-f]|.[a-f]|2[DE]|[3-7])/;

/** RFC 3986's one spelling of each escape: none for an unreserved character, and upper case for the rest. */
export function normalizeEscapes(text: string): string {
  if (!ODD_ESCAPE.test(text)) return text;
  // Beside a stray %, undoing an escape could make a new one.
  if (/%(?![0-9a-f]{2})/i.test(text)) return text;
  return text.replace(/%[0-9a-f]{2}/gi, (escape) => {
    const character = String.fromCharCode(parseInt(escape.slice(1), 16));
    return UNRESERVED.test(character) ? character : escape.toUpperCase();
  });
}

function withoutPersonalParts(url: URL): string {
  // Setters parse the URL again, so those that would change nothing are skipped.
  if (url.username || url.password) url.username = url.password = '';
  if (url.pathname.search(SESSION_IN_PATH) >= 0) url.pathname = url.pathname.replace(SESSION_IN_PATH, '');
  const [path] = url.href.split(/[?#]/, 1);
  const query = url.search
    .slice(1)
    .split('&')
    .filter((parameter) => !DROPPED.some((kind) => kind.test(parameter)))
    .join('&');
  return query ? `${path}?${query}` : path;
}

/**
 * A link's one spelling: absolute, as a browser would send it, with no fragment, credentials, session id or
 * tracking parameters.
 * What may change the page stays: letter case in the path, a trailing slash, the order of parameters.
 */
export function normalizeUrl(link: string, base?: string): string | undefined {
  // A base is parsed again for each link, so it is left out where it cannot matter.
  const url = URL.parse(link, /^https?:\/\//.test(link) ? undefined : base);
  if (!url) return undefined;
  const fragment = url.href.indexOf('#');
  const href = fragment < 0 ? url.href : url.href.slice(0, fragment);
  return normalizeEscapes(MAY_DROP.test(href) ? withoutPersonalParts(url) : href);
}

/**
 * Spells a POST as one string, so that it is queued, captured and indexed like any address. `form` is URL-encoded. It
 * takes the place of the fragment, which `normalizeUrl` drops, so no link on a page can pass for a POST.
 */
export const postAddress = (url: string, form: string): string => `${url}${POST_MARK}${form}`;

/** The URL to ask for, and the form to post to it, if any. */
export function splitPost(address: string): [url: string, form?: string] {
  const mark = address.indexOf(POST_MARK);
  return mark < 0 ? [address] : [address.slice(0, mark), address.slice(mark + POST_MARK.length)];
}

export function isCrawlable(address: string): boolean {
  if (!address.startsWith('http:') && !address.startsWith('https:')) return false;
  if (address.length <= MAX_URL_LENGTH) return true;
  const [url, form = ''] = splitPost(address);
  return url.length <= MAX_URL_LENGTH && form.length <= MAX_FORM_LENGTH;
}

/** The path and query of a normalised HTTP URL. */
export const pathOf = (address: string): string => splitPost(address)[0].slice(address.indexOf('/', 8));

/** The scheme, host and port of a normalised HTTP URL. */
export const originOf = (url: string): string => url.slice(0, url.indexOf('/', 8));

/** The host of a normalised HTTP URL. Politeness is kept by host, whatever the scheme and port. */
export function hostOf(url: string): string {
  const start = url.indexOf('/') + 2;
  const site = url.slice(start, url.indexOf('/', start));
  const port = site.indexOf(':', site.indexOf(']') + 1);
  return port < 0 ? site : site.slice(0, port);
}

/** Names a request, in the frontier, the index and exports. */
export const requestId = (address: string): string =>
  hash('sha256', address.includes(POST_MARK) ? `POST ${splitPost(address).join(' ')}` : `GET ${address}`).slice(0, 32);
