/** The options for sites that the user has access to. No message here repeats a value: it may be a secret. */
import { UsageError } from '../../schemas/errors.js';
import { Credentials, type Site, type SiteHeader } from '../../web/credentials.js';
import { hostOf } from '../../web/url.js';
import { readCookieFile } from '../input/cookie-file.js';
import { parseAddress } from '../input/addresses.js';

export interface AccessOptions {
  /** Basic authentication, as `SITE=USER:PASSWORD`. */
  readonly auth?: string | readonly string[];
  /** As `SITE=NAME: VALUE`. */
  readonly header?: string | readonly string[];
  /** As `SITE=NAME=VALUE`, with more after semicolons. */
  readonly cookie?: string | readonly string[];
  /** A file of cookies from a browser: cookies.txt, or JSON. */
  readonly cookies?: string;
  /** An `http`, `https` or `socks5` URL through which every request goes. */
  readonly proxy?: string;
}

const FORMS = { auth: 'SITE=USER:PASSWORD', header: '"SITE=NAME: VALUE"', cookie: 'SITE=NAME=VALUE' };
const VALUES = { auth: /^[^:]*:.*$/, header: /^[\w!#$%&'*+.^`|~-]+ *:[ -~]+$/, cookie: /^[^\s=;]+=[ -~]*$/ };
const OUR_HEADERS =
  /^(host|user-agent|connection|keep-alive|upgrade|expect|(content|transfer|proxy)-.*|accept-encoding)$/;

function siteOf(typed: string): Site | undefined {
  try {
    const url = parseAddress(typed, '');
    const port = Number(/:(\d+)(\/|$)/.exec(typed)?.[1]) || undefined;
    return { host: hostOf(url), port, plain: url.startsWith('http:') };
  } catch {
    return undefined;
  }
}

function parse(option: keyof typeof FORMS, typed: string): SiteHeader {
  const [, written = '', value = ''] = /^\s*([^=\s]+)\s*=\s*(.*)$/s.exec(typed) ?? [];
  const site = siteOf(written);
  if (!site || !VALUES[option].test(value))
    throw new UsageError(`Write --${option} as ${FORMS[option]}, where SITE is like example.org or http://wiki:8080.`);
  if (option === 'auth')
    return { site, name: 'authorization', value: `Basic ${Buffer.from(value).toString('base64')}` };
  if (option === 'cookie') return { site, name: 'cookie', value };
  const name = value.slice(0, value.indexOf(':')).trim().toLowerCase();
  if (OUR_HEADERS.test(name)) throw new UsageError(`--header cannot set ${name}: Dowser sets it itself.`);
  return { site, name, value: value.slice(value.indexOf(':') + 1).trim() };
}

const headersOf = (options: AccessOptions): SiteHeader[] =>
  (['auth', 'header', 'cookie'] as const).flatMap((option) =>
    [options[option] ?? []].flat().map((typed) => parse(option, typed)),
  );

export async function credentialsOf(options: AccessOptions): Promise<Credentials> {
  return new Credentials(headersOf(options), options.cookies ? await readCookieFile(options.cookies) : []);
}

export function proxyUrlOf({ proxy }: AccessOptions): string | undefined {
  if (!proxy) return undefined;
  const url = URL.parse(proxy.includes('://') ? proxy.replace(/^socks5h:/, 'socks5:') : `http://${proxy}`);
  if (url && /^(https?|socks5):$/.test(url.protocol)) return url.href;
  throw new UsageError('Write --proxy as http://HOST:PORT, https://HOST:PORT or socks5://HOST:PORT.');
}

export async function checkAccess(options: AccessOptions, seeds: readonly string[]): Promise<void> {
  proxyUrlOf(options);
  await credentialsOf(options);
  for (const { site } of headersOf(options)) {
    if (site.plain || !seeds.some((seed) => seed.startsWith('http:') && hostOf(seed) === site.host)) continue;
    throw new UsageError(
      `Credentials for ${site.host} go only over https, and its seed is http. ` +
        `Give an https seed, or write the site as http://${site.host} to send them unencrypted.`,
    );
  }
}
