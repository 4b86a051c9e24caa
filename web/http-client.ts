import { Agent, type buildConnector, type Dispatcher } from 'undici';
import { codeOf } from '../schemas/errors.js';
import type { Fetched, Visit } from '../schemas/topics.js';
import { AddressRefused } from './address-guard.js';
import { MAX_BODY_BYTES } from './message.js';
import { PRODUCT_TOKEN } from './robots.js';
import { originOf, pathOf, splitPost } from './url.js';

export interface ClientOptions {
  readonly connect: buildConnector.connector;
  /** A URL or mail address at which a site's owner can reach the user. */
  readonly contact?: string;
  /** The longest silence from a server. A whole response may take four times as long. */
  readonly timeoutMs?: number;
}

/** Collects one response, up to the limits of size and time. */
class Download implements Dispatcher.DispatchHandler {
  readonly #chunks: Buffer[] = [];
  #head = '';
  #size = 0;

  constructor(
    private readonly visit: Visit,
    private readonly deadline: number,
    private readonly done: (fetched: Fetched) => void,
  ) {}

  onRequestStart(): void {}

  onResponseStart({ rawHeaders }: Dispatcher.DispatchController, status: number, _: unknown, message = ''): void {
    const raw = rawHeaders as Buffer[];
    this.#head = `HTTP/1.1 ${status} ${message}\r\n`;
    for (let at = 0; at < raw.length; at += 2)
      this.#head += `${raw[at].toString('latin1')}: ${raw[at + 1].toString('latin1')}\r\n`;
  }

  onResponseData(controller: Dispatcher.DispatchController, chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#size += chunk.length;
    if (this.#size > MAX_BODY_BYTES) controller.abort(new Error('too large'));
    else if (performance.now() > this.deadline) controller.abort(new Error('the response came too slowly'));
  }

  onResponseEnd(): void {
    const body =
      this.#chunks.length === 1 ? this.#chunks[0] : Buffer.concat(this.#chunks, Math.min(this.#size, MAX_BODY_BYTES));
    this.done({ visit: this.visit, head: this.#head, body, truncated: this.#size > MAX_BODY_BYTES });
  }

  onResponseError(_: unknown, error: Error): void {
    if (this.#size > MAX_BODY_BYTES) return this.onResponseEnd();
    const reason = error instanceof AddressRefused ? 'address-refused' : 'unreachable';
    this.done({ visit: this.visit, reason, detail: error.message || (codeOf(error) ?? error.name) });
  }
}

/** Makes single GET requests over kept-alive connections. Redirects and retries are the frontier's to schedule. */
export class HttpClient {
  readonly #agent: Agent;
  readonly #headers: string[];
  readonly #responseMs: number;

  constructor({ connect, contact, timeoutMs = 30_000 }: ClientOptions) {
    this.#agent = new Agent({
      connect,
      headersTimeout: timeoutMs,
      bodyTimeout: timeoutMs,
      keepAliveMaxTimeout: 15_000,
      maxHeaderSize: 2 ** 16,
    });
    this.#responseMs = 4 * timeoutMs;
    this.#headers = Object.entries({
      'user-agent': `${PRODUCT_TOKEN}/0.1 (focused crawler${contact ? `; +${encodeURI(contact)}` : ''})`,
      accept:
        'text/html, application/xhtml+xml, text/plain;q=0.8, application/pdf;q=0.8, application/xml;q=0.8, */*;q=0.1',
      'accept-encoding': 'gzip, br, deflate',
    }).flat();
  }

  /** Never rejects: a failure is an outcome. */
  get(visit: Visit): Promise<Fetched> {
    const origin = originOf(visit.url);
    const [, body] = splitPost(visit.url);
    const [method, headers] =
      body === undefined
        ? ['GET', this.#headers]
        : ['POST', [...this.#headers, 'content-type', 'application/x-www-form-urlencoded']];
    const request = { origin, path: pathOf(visit.url), method, headers, body };
    return new Promise((done) =>
      this.#agent.dispatch(request, new Download(visit, performance.now() + this.#responseMs, done)),
    );
  }

  /** Drops every connection, and the requests on them. */
  close(): Promise<void> {
    return this.#agent.destroy();
  }
}
