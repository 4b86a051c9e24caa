/** What the user sends to sites that they have access to, and keeping it out of the capture. */
import type { Response } from '../schemas/visit.js';
import { Cookies } from './cookies.js';
import { readablePayloadOf, withoutFields } from './message.js';
import { hostOf } from './url.js';

/** A host. `port` is left out to mean any; `plain` lets credentials go over HTTP as well as HTTPS. */
export interface Site {
  readonly host: string;
  readonly port?: number;
  readonly plain: boolean;
}

export interface SiteHeader {
  readonly site: Site;
  /** In lower case. */
  readonly name: string;
  readonly value: string;
}

/** A cookie from a browser. `line` is how the site at `url` would set it. */
export interface SavedCookie {
  readonly url: string;
  readonly line: string;
}

const SECRET_NAME = /auth|token|key|secret|session|pass|credential/;
/** Anything shorter might stand in a page by chance. */
const SECRET = /^\S{8,}$/;
const SECRET_COOKIE = /^(?=.*\d)[^\s/]{8,}$|^[^\s/]{16,}$/;

const nameOf = (cookie: string): string => cookie.split('=', 1)[0];
const valueOf = (cookie: string): string => cookie.slice(cookie.indexOf('=') + 1);
const cookiesIn = (header = ''): string[] => header.split(/\s*;\s*/).filter(Boolean);

function covers({ host, port, plain }: Site, url: string): boolean {
  if (host !== hostOf(url)) return false;
  const { protocol, port: written } = new URL(url);
  return (plain || protocol === 'https:') && (!port || port === Number(written || (protocol === 'https:' ? 443 : 80)));
}

/** The parts of a header that would let another in. */
function secretsIn(name: string, value: string): string[] {
  if (name === 'cookie')
    return cookiesIn(value)
      .map(valueOf)
      .filter((part) => SECRET_COOKIE.test(part));
  if (!SECRET_NAME.test(name)) return SECRET_COOKIE.test(value) && !/^(accept|from)/.test(name) ? [value] : [];
  const token = value.split(' ').at(-1)!;
  const password = /^basic /i.test(value) ? Buffer.from(token, 'base64').toString('latin1').replace(/^.*?:/, '') : '';
  return [token, password].filter((part) => SECRET.test(part));
}

/** Each request is given what is meant for its own URL, so a redirect can carry nothing to another host. */
export class Credentials {
  readonly cookies = new Cookies();
  readonly #savedHosts: readonly string[];

  constructor(
    private readonly headers: readonly SiteHeader[] = [],
    saved: readonly SavedCookie[] = [],
  ) {
    for (const { url, line } of saved) this.cookies.give(url, line);
    this.#savedHosts = [...new Set(saved.map(({ url }) => `.${hostOf(url)}`))];
  }

  /** The headers for a URL, if it gets any. A cookie that the site has set replaces the user's of that name. */
  headersFor(url: string): Record<string, string> | undefined {
    const cookies = this.cookies.sentTo(url);
    if (cookies.length === 0 && this.headers.length === 0) return undefined;
    const headers: Record<string, string> = {};
    for (const { site, name, value } of this.headers) {
      if (!covers(site, url)) continue;
      if (name !== 'cookie') headers[name] = value;
      else cookies.push(...cookiesIn(value).filter((given) => cookies.every((set) => nameOf(set) !== nameOf(given))));
    }
    return cookies.length > 0 ? { ...headers, cookie: cookies.join('; ') } : headers;
  }

  /** A response with stars for the cookies that it sets, and for any secret that it repeats from the headers `sent`. */
  conceal(response: Response, sent: Readonly<Record<string, string>> = {}): Response {
    if (this.headers.length === 0 && this.#savedHosts.length === 0) return response;
    const host = hostOf(response.visit.url);
    const given = this.headers.filter(({ site }) => site.host === host);
    if (given.length === 0 && !this.#savedHosts.some((saved) => `.${host}`.endsWith(saved))) return response;

    const secrets = [...given, { name: 'cookie', value: sent.cookie ?? '' }]
      .flatMap(({ name, value }) => secretsIn(name, value))
      .flatMap((secret) => [secret, encodeURIComponent(secret)]);
    const mask = (text: string): string =>
      secrets.reduce((masked, secret) => masked.replaceAll(secret, '*'.repeat(secret.length)), text);
    const head = mask(response.head).replace(/^((set-)?cookie2?|(proxy-)?authorization)[ \t]*:.*/gim, '$1: ***');
    const payload = readablePayloadOf(response);
    if (!secrets.some((secret) => payload.includes(secret, 0, 'latin1'))) return { ...response, head };
    const body = Buffer.from(mask(payload.toString('latin1')), 'latin1');
    return { ...response, head: withoutFields(head, 'content-encoding', 'content-length'), body };
  }
}
