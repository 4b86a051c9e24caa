import { UsageError } from '../../schemas/errors.js';
import type { SavedCookie } from '../../web/credentials.js';
import { opensWith, parseJson } from './json.js';
import { linesOf, readText } from './text.js';

/** A cookie as browsers' extensions and Playwright write it. */
interface Exported {
  readonly domain: string;
  readonly name: string;
  readonly value: string;
  readonly path?: string;
  readonly secure?: boolean;
  readonly hostOnly?: boolean;
  /** Seconds since 1970. A cookie for one session has none, 0 or -1. */
  readonly expires?: number;
  readonly expirationDate?: number;
}

/** Editors turn the tabs into spaces, so either will do. */
const COOKIE_LINE =
  /^(?:#HttpOnly_)?([^\s#]+)\s+(TRUE|FALSE)\s+(\S+)\s+(TRUE|FALSE)\s+(?:(-?[\d.e+]*\d)\s+)?(\S+)(?:\s+(?!\s)([^\t]*))?$/i;
const HINT = 'Export the cookies from your browser as cookies.txt or JSON.';
const LATEST_SECOND = 2 ** 36;

function fromLines(path: string, text: string): Exported[] {
  return linesOf(text).flatMap((line, index) => {
    const [, domain, shared, within, secure, expires, name, value = ''] = COOKIE_LINE.exec(line.trim()) ?? [];
    const isTrue = (flag: string): boolean => flag.toUpperCase() === 'TRUE';
    if (domain)
      return {
        domain,
        name,
        value,
        path: within,
        secure: isTrue(secure),
        hostOnly: !isTrue(shared),
        expires: +expires,
      };
    if (/^\s*(#|$)/.test(line)) return [];
    throw new UsageError(`${path}, line ${index + 1}, is not a cookie. ${HINT}`);
  });
}

function fromJson(path: string, text: string): Exported[] {
  try {
    const parsed = parseJson(text) as Exported[] | { cookies: Exported[] };
    const cookies = Array.isArray(parsed) ? parsed : parsed.cookies;
    if (cookies.every(({ domain, name, value }) => [domain, name, value].every((part) => typeof part === 'string')))
      return cookies;
  } catch {
    // The parser's message would quote the file, which holds secrets.
  }
  throw new UsageError(`${path} is not a JSON list of cookies, each with a domain, name and value. ${HINT}`);
}

const expiryOf = ({ expires, expirationDate }: Exported): number =>
  Math.min(LATEST_SECOND, expires ?? expirationDate ?? 0);

function asSet(cookie: Exported): SavedCookie {
  const { domain, name, value, path = '/', secure, hostOnly = !domain.startsWith('.') } = cookie;
  const host = domain.replace(/^\.|:\d+$/g, '').toLowerCase();
  const expires = expiryOf(cookie);
  const parts = [
    // A header is bytes, and a browser sends those of UTF-8.
    Buffer.from(`${name.trim()}=${value}`).toString('latin1'),
    `Path=${path}`,
    !hostOnly && /[a-z].*\./.test(host) && `Domain=${host}`,
    secure && 'Secure',
    expires > 0 && `Expires=${new Date(expires * 1000).toUTCString()}`,
  ];
  return { url: `https://${host}/`, line: parts.filter(Boolean).join('; ') };
}

/** Reads Netscape's cookies.txt, which curl and wget write too, or JSON. */
export async function readCookieFile(path: string): Promise<SavedCookie[]> {
  const text = await readText(path);
  const cookies = opensWith(text, /^[[{]/) ? fromJson(path, text) : fromLines(path, text);
  if (cookies.length === 0) throw new UsageError(`${path} holds no cookies. ${HINT}`);
  if (cookies.map(expiryOf).every((expires) => expires > 0 && expires < Date.now() / 1000))
    throw new UsageError(`Every cookie in ${path} has expired. ${HINT}`);
  return cookies.map(asSet);
}
