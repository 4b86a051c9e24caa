/** Builds one page in a browser context of its own. */
import { setTimeout } from 'node:timers/promises';
import type { Browser, Page, Route } from 'playwright-core';
import { isOutcome, type Fetched, type Response, type Visit } from '../schemas/topics.js';
import { DEFAULT_TIMEOUT_MS, userAgentOf } from './http-client.js';
import { MAX_BODY_BYTES, statusOf, withoutFields } from './message.js';
import { PageRequests, replyOf, type Ask, type RenderOptions } from './page-requests.js';
import { normalizeUrl } from './url.js';

const POLL_MS = 100;
/** A page is done when nothing has changed for this many polls, or for more if it has hardly any text. */
const STEADY_POLLS = 5;
const PATIENT_POLLS = 30;
const ENOUGH_TEXT = 100;
/** A page that never stands still is taken as it is after this many polls without a request pending. */
const MOST_POLLS = 100;
/** With the waits for its hosts' delays. */
const MOST_MS = 5 * 60_000;

const TEXT_LENGTH = 'document.body ? document.body.innerText.length : 0';
/** Shadow trees are not serialised, so their content is copied out first. The length of a string cannot be faked. */
const MARKUP = `(() => {
  const unshadow = (root) => {
    for (const element of root.querySelectorAll('*')) {
      if (!element.shadowRoot) continue;
      unshadow(element.shadowRoot);
      element.prepend(...new DOMParser().parseFromString(element.shadowRoot.innerHTML, 'text/html').body.childNodes);
    }
  };
  try { unshadow(document); } catch {}
  const html = '<!doctype html>' + document.documentElement.outerHTML;
  return html.length > ${MAX_BODY_BYTES} ? null : html;
})()`;

const REPLACED = ['content-type', 'content-encoding', 'content-length', 'transfer-encoding', 'etag', 'last-modified'];

class Tab {
  /** Where a script has sent the visitor. */
  #leftFor: string | undefined;
  #isOpened = false;

  constructor(
    private readonly page: Page,
    private readonly shell: Response,
    private readonly requests: PageRequests,
    private readonly timeoutMs: number,
  ) {}

  async route(route: Route): Promise<void> {
    const request = route.request();
    if (!request.isNavigationRequest()) {
      const reply = await this.requests.answer(request).catch(() => undefined);
      return reply ? route.fulfill(reply) : route.abort();
    }
    // Frames and pop-ups are not loaded. A frame is a link, and is crawled as one.
    if (request.frame() !== this.page.mainFrame()) return route.abort();
    if (!this.#isOpened) {
      this.#isOpened = true;
      return route.fulfill(replyOf(this.shell));
    }
    const url = normalizeUrl(request.url());
    if (request.method() === 'GET' && url !== this.shell.visit.url) this.#leftFor ??= url;
    // No Content leaves the page where it is.
    return route.fulfill({ status: 204 });
  }

  async render(visit: Visit): Promise<Fetched> {
    await this.page.goto(visit.url, { waitUntil: 'commit', timeout: this.timeoutMs });
    const textLength = await this.#settle();
    const empty = { visit, body: Buffer.alloc(0), truncated: false };
    if (this.#leftFor && textLength < ENOUGH_TEXT)
      return { ...empty, head: `HTTP/1.1 302 Found\r\nLocation: ${this.#leftFor}\r\n` };
    const { trouble } = this.requests;
    if (trouble && textLength < ENOUGH_TEXT / 4) return { visit, reason: 'render-failed', detail: trouble };
    const html = await this.#evaluate(MARKUP);
    if (typeof html !== 'string') return { visit, reason: 'too-large', detail: 'once rendered' };
    const head = `${withoutFields(this.shell.head, ...REPLACED)}Content-Type: text/html; charset=utf-8\r\n`;
    return { ...empty, head, body: Buffer.from(html) };
  }

  /** Waits for the page to stand still, and gives the length of its text. */
  async #settle(): Promise<number> {
    let length = 0;
    for (let polls = 0, steady = 0; polls < MOST_POLLS && !this.#leftFor;) {
      await setTimeout(POLL_MS);
      const [before, isWaiting] = [length, this.requests.pending > 0];
      length = Number(await this.#evaluate(TEXT_LENGTH));
      steady = isWaiting || this.requests.pending > 0 || length !== before ? 0 : steady + 1;
      if (steady >= (length < ENOUGH_TEXT ? PATIENT_POLLS : STEADY_POLLS)) break;
      if (!isWaiting) polls++;
    }
    return length;
  }

  /** A page that waits for a synchronous request cannot answer either, and is not to blame. */
  async #evaluate(script: string): Promise<unknown> {
    const answered = new AbortController();
    const hung = async (): Promise<never> => {
      do await setTimeout(this.timeoutMs, undefined, { signal: answered.signal });
      while (this.requests.pending > 0);
      throw new Error(`its scripts ran for ${this.timeoutMs / 1000} s without a break`);
    };
    return Promise.race([this.page.evaluate(script), hung()]).finally(() => answered.abort());
  }
}

/** Asks for the page again, lets its scripts run, and gives the result as a response. It throws if the page cannot be built. */
export async function renderIn(browser: Browser, visit: Visit, ask: Ask, options: RenderOptions): Promise<Fetched> {
  const over = new AbortController();
  const shell = await ask(visit.url, { uncaptured: true }, over.signal);
  if (isOutcome(shell) || statusOf(shell.head) !== 200 || shell.truncated) return { ...shell, visit };

  const userAgent = userAgentOf(options.contact);
  const context = await browser.newContext({ userAgent, serviceWorkers: 'block', acceptDownloads: false });
  try {
    const page = await context.newPage();
    const requests = new PageRequests(visit.url, ask, options, over.signal);
    const tab = new Tab(page, shell, requests, options.timeout ? options.timeout * 1000 : DEFAULT_TIMEOUT_MS);
    // Answering fails if the page has closed meanwhile, and then nobody needs the answer.
    await context.route('**/*', (route) => tab.route(route).catch(() => {}));
    context.on('page', (popUp) => void popUp.close().catch(() => {}));
    const tooLong = setTimeout(MOST_MS, undefined, { signal: over.signal }).then(() => {
      throw new Error(`it was not built in ${MOST_MS / 60_000} minutes`);
    });
    return await Promise.race([tab.render(visit), tooLong]);
  } finally {
    over.abort();
    await context.close();
  }
}
