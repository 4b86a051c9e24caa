import type { Socket } from 'node:net';
import { ProxyAgent, type buildConnector } from 'undici';
import { codeOf } from '../schemas/errors.js';
import { isOutcome, type Fetched, type Outcome, type Visit } from '../schemas/topics.js';
import { AddressRefused } from './address-guard.js';
import { ByteBudget } from './byte-budget.js';
import { Connections } from './connections.js';
import { Credentials } from './credentials.js';
import { Download, TooSlow, type Received } from './download.js';
import { askLeniently, type Query } from './lenient-reader.js';
import { dechunk, isChunked, MAX_HEAD_BYTES, statusOf } from './message.js';
import type { Proxy } from './proxy.js';
import { Recent } from './recent.js';
import { PRODUCT_TOKEN } from './robots.js';
import { ShortBodies } from './short-bodies.js';
import { hostOf, originOf, pathOf, splitPost } from './url.js';

export interface ClientOptions {
  readonly connect: buildConnector.connector;
  /** It opens all connections, in place of `connect`. */
  readonly proxy?: Proxy;
  readonly credentials?: Credentials;
  readonly budget?: ByteBudget;
  /** A URL or mail address at which a site's owner can reach the user. */
  readonly contact?: string;
  /** The longest silence from a server. A whole response may take four times as long. */
  readonly timeoutMs?: number;
}

/** How a request differs from a plain one for its visit's URL. */
export interface Asking {
  /** Another spelling of the URL, on which the server insists. */
  readonly address?: string;
  /** Named in lower case. */
  readonly headers?: Readonly<Record<string, string>>;
  /** Makes it a POST. */
  readonly body?: Buffer;
  /** Neither credentials nor cookies are sent. */
  readonly anonymous?: boolean;
  /** The answer will not be captured, so nothing in it is concealed. */
  readonly uncaptured?: boolean;
  /** Called when the response's headers have come. */
  readonly onHead?: () => void;
}

export const DEFAULT_TIMEOUT_MS = 30_000;
const FORM = { 'content-type': 'application/x-www-form-urlencoded' };

export const userAgentOf = (contact?: string): string =>
  `${PRODUCT_TOKEN}/0.3 (focused crawler${contact ? `; +${encodeURI(contact)}` : ''})`;

function failure(visit: Visit, error: Error): Outcome {
  const reason =
    error instanceof AddressRefused ? 'address-refused' : error instanceof TooSlow ? 'too-slow' : 'unreachable';
  return { visit, reason, detail: error.message || (codeOf(error) ?? error.name) };
}

/** Makes single requests over kept-alive connections. Redirects and retries are the frontier's to schedule. */
export class HttpClient {
  readonly #connections: Connections;
  readonly #proxy: ProxyAgent | undefined;
  readonly #headers: Readonly<Record<string, string>>;
  readonly #timeoutMs: number;
  readonly #credentials: Credentials;
  readonly #budget: ByteBudget;
  /** Those of the lenient reader. */
  readonly #sockets = new Set<Socket>();
  /** Origins that have sent what the strict parser refuses. */
  readonly #sloppy = new Recent<string, true>(10_000);
  readonly #shortBodies = new ShortBodies();

  constructor(private readonly options: ClientOptions) {
    const { connect, proxy, contact } = options;
    const limits = { keepAliveMaxTimeout: 15_000, maxHeaderSize: MAX_HEAD_BYTES };
    this.#connections = new Connections({ ...limits, connect });
    this.#proxy = proxy && new ProxyAgent({ ...limits, uri: proxy.url, proxyTunnel: false });
    this.#timeoutMs = options.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    this.#credentials = options.credentials ?? new Credentials();
    this.#budget = options.budget ?? new ByteBudget();
    this.#headers = {
      'user-agent': userAgentOf(contact),
      accept:
        'text/html, application/xhtml+xml, text/plain;q=0.8, application/pdf;q=0.8, application/xml;q=0.8, */*;q=0.1',
      'accept-encoding': 'gzip, br, deflate',
    };
  }

  /** Never rejects: a failure is an outcome. */
  async get(visit: Visit, asking: Asking = {}): Promise<Fetched> {
    const [url, form] = splitPost(asking.address ?? visit.url);
    const own = asking.anonymous ? undefined : this.#credentials.headersFor(url);
    let received: Received;
    try {
      if (this.options.proxy) await this.options.proxy.guard(hostOf(visit.url));
      received = await this.#send(this.#queryFor(url, form, asking, own), hostOf(url), asking.onHead);
    } catch (error) {
      return failure(visit, error as Error);
    }
    const { head, body, truncated, error } = received;
    if (error?.name === 'HTTPParserError' && !this.#proxy) this.#sloppy.set(originOf(url), true);
    if (!asking.anonymous) this.#credentials.cookies.keep(url, head);
    if (error && !this.#shortBodies.isWhole(visit, received)) return failure(visit, error);
    if (visit.purpose === 'revisit' && statusOf(head) === 304)
      return { visit, reason: 'unchanged', detail: 'HTTP 304' };
    const response = { visit, head, body, truncated };
    return asking.uncaptured ? response : this.#credentials.conceal(response, own);
  }

  /** Takes the user's secrets out of what is to be captured, though it did not come from `get` as it is. */
  conceal(fetched: Fetched): Fetched {
    const credentials = this.#credentials;
    return isOutcome(fetched) ? fetched : credentials.conceal(fetched, credentials.headersFor(fetched.visit.url));
  }

  /** Drops every connection, and the requests on them. */
  async close(): Promise<void> {
    for (const socket of this.#sockets) socket.destroy(new Error('the crawl has stopped'));
    await Promise.all([this.#connections.destroy(), this.#proxy?.destroy()]);
  }

  #queryFor(url: string, form: string | undefined, asking: Asking, own: Asking['headers']): Query {
    const body = asking.body ?? form;
    const isPlain = form === undefined && !asking.headers && !own;
    return {
      origin: originOf(url),
      path: pathOf(url),
      method: body === undefined ? 'GET' : 'POST',
      headers: isPlain
        ? this.#headers
        : { ...this.#headers, ...(form !== undefined && FORM), ...asking.headers, ...own },
      body,
      headersTimeout: this.#timeoutMs,
      bodyTimeout: this.#timeoutMs,
    };
  }

  #send(query: Query, host: string, onHead?: () => void): Promise<Received> {
    const { origin } = query;
    const download = (done: (received: Received) => void): Download =>
      new Download(host, this.#timeoutMs, this.#budget, done, onHead);
    return new Promise((resolve) => {
      if (this.#proxy) return void this.#proxy.dispatch(query, download(resolve));
      if (this.#sloppy.has(origin)) {
        const joinChunks = download((received) =>
          resolve(isChunked(received.head) ? { ...received, body: dechunk(received.body) } : received),
        );
        return askLeniently(this.options.connect, query, joinChunks, this.#sockets);
      }
      const connection = this.#connections.borrow(origin);
      const giveBack = download((received) => {
        this.#connections.giveBack(origin, connection, !received.error && !received.truncated);
        resolve(received);
      });
      connection.dispatch(query, giveBack);
    });
  }
}
