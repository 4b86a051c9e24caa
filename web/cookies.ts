import { createRequire } from 'node:module';
import type * as ToughCookie from 'tough-cookie';
import { Recent } from './recent.js';
import { hostOf, splitPost } from './url.js';

const SET_COOKIE = /^set-cookie[ \t]*:(.*)/gim;
const MOST_SITES = 2000;
const MOST_BYTES_A_SITE = 16 * 1024;

interface SiteJar {
  readonly jar: ToughCookie.CookieJar;
  /** The size of each cookie that the site has set. */
  readonly sizes: Map<string, number>;
}

export const setsCookie = (head: string): boolean => head.search(SET_COOKIE) >= 0;

/** The cookies that sites set during a run, and those that the user gave. They are never stored. */
export class Cookies {
  readonly #given = new Map<string, SiteJar>();
  readonly #gathered = new Recent<string, SiteJar>(MOST_SITES);
  /** Loaded with the first cookie. */
  #library?: typeof ToughCookie;

  /** Takes one of the user's cookies, written as the site at `url` would set it. */
  give(url: string, cookie: string): void {
    const site = this.#siteOf(url);
    if (!this.#given.has(site)) this.#given.set(site, this.#newJar());
    this.#given.get(site)!.jar.setCookieSync(cookie, url, { ignoreError: true });
  }

  /** Takes the cookies that a response sets. */
  keep(url: string, head: string): void {
    if (!setsCookie(head)) return;
    const site = this.#siteOf(url);
    const { jar, sizes } =
      this.#given.get(site) ?? this.#gathered.set(site, this.#gathered.get(site) ?? this.#newJar()).get(site)!;
    for (const [, line] of head.matchAll(SET_COOKIE)) {
      const cookie = this.#tough.Cookie.parse(line, { loose: true });
      if (!cookie) continue;
      const name = `${cookie.key} ${cookie.domain ?? hostOf(url)} ${cookie.path ?? new URL('.', url).pathname}`;
      const others = [...sizes].reduce((sum, [other, size]) => (other === name ? sum : sum + size), 0);
      if (others + name.length + line.length > MOST_BYTES_A_SITE) continue;
      sizes.set(name, name.length + line.length);
      jar.setCookieSync(cookie, splitPost(url)[0], { ignoreError: true });
    }
  }

  /** Each cookie to send to a URL, as `name=value`. */
  sentTo(url: string): string[] {
    if (!this.#library) return [];
    const site = this.#siteOf(url);
    const { jar } = this.#given.get(site) ?? this.#gathered.get(site) ?? {};
    return jar?.getCookiesSync(splitPost(url)[0], { sort: true }).map((cookie) => cookie.cookieString()) ?? [];
  }

  get #tough(): typeof ToughCookie {
    return (this.#library ??= createRequire(import.meta.url)('tough-cookie') as typeof ToughCookie);
  }

  #newJar(): SiteJar {
    return { jar: new this.#tough.CookieJar(undefined, { looseMode: true }), sizes: new Map() };
  }

  /** Only the hosts of one registered domain can share a cookie. */
  #siteOf(url: string): string {
    const host = hostOf(url);
    return this.#tough.getPublicSuffix(host, { allowSpecialUseDomain: true, ignoreError: true }) ?? host;
  }
}
