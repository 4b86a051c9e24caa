/** Answers what one page in the browser asks for, through the crawl. */
import type { Request } from 'playwright-core';
import { isOutcome, type Fetched, type Response } from '../schemas/topics.js';
import type { Asking } from './http-client.js';
import { fieldsOf, headerField, payloadOf, redirectOf, statusOf } from './message.js';
import { hostOf, isCrawlable, originOf } from './url.js';

/** Makes one request when its host's rules and delay allow. Once `signal` aborts, it may never be answered. */
export type Ask = (url: string, asking: Asking, signal: AbortSignal) => Promise<Fetched>;

export interface RenderOptions {
  readonly contact?: string;
  /** The seconds that a page's scripts may run without a break. */
  readonly timeout?: number;
  readonly mayPostTo: (host: string) => boolean;
  readonly isSameSite: (host: string, other: string) => boolean;
  /** Scripts that were fetched lately, since a site's pages share them. */
  readonly scripts: Map<string, Response>;
}

export interface Reply {
  readonly status: number;
  readonly headers: Record<string, string>;
  readonly body: Buffer;
}

const MOST_REQUESTS = 100;
/** A page that asks for one thing more often is polling. */
const MOST_REPEATS = 3;
const MOST_BYTES = 32 * 2 ** 20;
const MOST_REDIRECTS = 5;
const CACHED_BYTES = 16 * 2 ** 20;

/** Only these can change a page's text. */
const NEEDED = new Set(['script', 'xhr', 'fetch']);
const PASSED_ON = /^(accept|authorization|content-type|origin|referer|x-.*|.*-key|apikey)$/;
const NOT_PASSED_BACK = /^(content-(encoding|length)|transfer-encoding|connection|keep-alive|link|alt-svc|refresh)$/;
const allowedOriginOf = headerField('access-control-allow-origin');

/** An address as a browser sends it. Nothing is taken out, as a script may depend on any part. */
function sendable(link: string, base?: string): string | undefined {
  const url = URL.parse(link, base);
  if (!url) return undefined;
  url.hash = url.username = url.password = '';
  return isCrawlable(url.href) ? url.href : undefined;
}

/** Without a word on CORS, Playwright would let any origin read the answer. */
export function replyOf(response: Response): Reply {
  const headers: Reply['headers'] = {};
  for (const [name, value] of fieldsOf(response.head)) {
    if (NOT_PASSED_BACK.test(name)) continue;
    headers[name] = Object.hasOwn(headers, name)
      ? headers[name] + (name === 'set-cookie' ? '\n' : ', ') + value
      : value;
  }
  headers['access-control-allow-origin'] ??= 'none';
  return { status: statusOf(response.head), headers, body: payloadOf(response) };
}

export class PageRequests {
  /** Those that wait for their turn or their answer. */
  pending = 0;
  /** Why the first of them got no answer. */
  trouble: string | undefined;
  readonly #repeats = new Map<string, number>();
  #count = 0;
  #bytes = 0;

  constructor(
    private readonly pageUrl: string,
    private readonly ask: Ask,
    private readonly options: RenderOptions,
    private readonly signal: AbortSignal,
  ) {}

  /** Nothing, if the request is to fail. */
  async answer(request: Request): Promise<Reply | undefined> {
    const [type, url] = [request.resourceType(), sendable(request.url())];
    // Script loaders wait for style sheets, and give up if one fails.
    if (type === 'stylesheet') return { status: 200, headers: { 'content-type': 'text/css' }, body: Buffer.alloc(0) };
    if (!url || !NEEDED.has(type)) return undefined;
    const method = request.method();
    if (method !== 'GET' && !(method === 'POST' && this.#isOwnSite(url) && this.options.mayPostTo(hostOf(url))))
      return this.#refuse(url, `${method} is not allowed`);

    const body = method === 'POST' ? (request.postDataBuffer() ?? Buffer.alloc(0)) : undefined;
    const key = `${url} ${body?.toString('latin1') ?? ''}`;
    this.#repeats.set(key, (this.#repeats.get(key) ?? 0) + 1);
    if (this.#repeats.get(key)! > MOST_REPEATS) return undefined;
    const headers = Object.fromEntries(Object.entries(request.headers()).filter(([name]) => PASSED_ON.test(name)));

    this.pending++;
    try {
      const response = type === 'script' ? await this.#script(url, headers) : await this.#data(url, { headers, body });
      const reply = response && replyOf(response);
      this.#bytes += reply?.body.length ?? 0;
      return this.#bytes > MOST_BYTES ? this.#refuse(url, `the page needs over ${MOST_BYTES / 2 ** 20} MB`) : reply;
    } finally {
      this.pending--;
    }
  }

  async #script(url: string, headers: Asking['headers']): Promise<Response | undefined> {
    const { scripts } = this.options;
    // What a site's own pages are given, with its credentials, is not for another's.
    const key = `${this.#isOwnSite(url)} ${url}`;
    const response = scripts.get(key) ?? (await this.#follow(url, { headers }));
    if (!response || statusOf(response.head) !== 200) return response;
    scripts.delete(key);
    scripts.set(key, response);
    let cached = [...scripts.values()].reduce((sum, { body }) => sum + body.length + 4096, 0);
    for (const [oldest, { body }] of scripts) {
      if (cached <= CACHED_BYTES) break;
      scripts.delete(oldest);
      cached -= body.length + 4096;
    }
    return response;
  }

  /** The browser does not see redirects, so one must not bring a page what another origin keeps to itself. */
  async #data(url: string, asking: Asking): Promise<Response | undefined> {
    const response = await this.#follow(url, asking);
    if (!response || originOf(response.visit.url) === originOf(url)) return response;
    const isShared = ['*', originOf(this.pageUrl)].includes(allowedOriginOf(response.head) ?? '');
    return isShared ? response : this.#refuse(url, 'it redirects to another origin');
  }

  async #follow(url: string, asking: Asking, hops = 0): Promise<Response | undefined> {
    if (++this.#count > MOST_REQUESTS) return this.#refuse(url, `the page makes over ${MOST_REQUESTS} requests`);
    if (this.#bytes > MOST_BYTES) return undefined;
    const anonymous = !this.#isOwnSite(url);
    const fetched = await this.ask(url, { ...asking, anonymous, uncaptured: true }, this.signal);
    if (isOutcome(fetched)) return this.#refuse(url, `${fetched.reason}, ${fetched.detail}`);
    if (fetched.truncated) return this.#refuse(url, 'too-large');
    const location = redirectOf(fetched.head);
    if (location === undefined) return fetched;
    const target = sendable(location, url);
    if (!target || hops >= MOST_REDIRECTS) return this.#refuse(url, 'too-many-redirects');
    const isSameOrigin = originOf(target) === originOf(url);
    const body = isSameOrigin && statusOf(fetched.head) >= 307 ? asking.body : undefined;
    return this.#follow(target, { headers: isSameOrigin ? asking.headers : { accept: '*/*' }, body }, hops + 1);
  }

  #isOwnSite(url: string): boolean {
    return this.options.isSameSite(hostOf(url), hostOf(this.pageUrl));
  }

  #refuse(url: string, why: string): undefined {
    this.trouble ??= `${url.split('?', 1)[0]}: ${why}`;
    return undefined;
  }
}
