import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Browser as Chromium } from 'playwright-core';
import { codeOf, messageOf } from '../schemas/errors.js';
import type { Fetched, Visit } from '../schemas/topics.js';
import type { Ask, RenderOptions } from './page-requests.js';

export interface BrowserOptions extends RenderOptions {
  /** Chromium's path, if it is not in a usual place. */
  readonly browser?: string;
}

/**
 * Chromium is given no network: no name or address resolves, and WebRTC may not send by itself. So whatever is not
 * intercepted and answered by the crawl (a socket, a shared worker, a prefetch) reaches nothing.
 */
const SEALED = [
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  '--disable-quic',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--js-flags=--max-old-space-size=256',
];
const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];
const PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
];
const IDLE_MS = 60_000;

const onPath = (): string[] =>
  (process.env.PATH ?? '').split(delimiter).flatMap((folder) => PROGRAMS.map((name) => join(folder, name)));

async function launch(path: string | undefined): Promise<Chromium> {
  const { chromium } = await import('playwright-core').catch((error: unknown) => {
    throw codeOf(error) === 'ERR_MODULE_NOT_FOUND' ? new Error('playwright-core is not installed') : error;
  });
  const executablePath = (path ? [path] : [...onPath(), ...PLACES, chromium.executablePath()]).find(existsSync);
  if (!executablePath) throw new Error(path ? `there is no browser at ${path}` : 'Chromium is not installed');
  return chromium.launch({
    executablePath,
    args: SEALED,
    // Chromium refuses to start its sandbox for root.
    chromiumSandbox: process.getuid?.() !== 0,
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  });
}

/** The user's Chromium, started when a page first needs it, and closed when none has for a while. */
export class Browser {
  #chromium: Promise<Chromium> | undefined;
  #tabs = 0;
  #idle: NodeJS.Timeout | undefined;
  #isClosed = false;

  /** `ask` makes a request with a crawl's manners. */
  constructor(
    private readonly options: BrowserOptions,
    private readonly ask: Ask,
  ) {}

  /** The page as its scripts have built it. Never rejects: a failure is an outcome. */
  async render(visit: Visit): Promise<Fetched> {
    clearTimeout(this.#idle);
    this.#tabs++;
    let chromium: Chromium | undefined;
    try {
      chromium = await (this.#chromium ??= this.#start());
      const { renderIn } = await import('./tab.js');
      return await renderIn(chromium, visit, this.ask, this.options);
    } catch (error) {
      return { visit, reason: chromium ? 'render-failed' : 'no-browser', detail: messageOf(error).split('\n', 1)[0] };
    } finally {
      if (--this.#tabs === 0 && !this.#isClosed) this.#idle = setTimeout(() => void this.#quit(), IDLE_MS).unref();
    }
  }

  close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#idle);
    return this.#quit();
  }

  #start(): Promise<Chromium> {
    const starting = launch(this.options.browser).then((chromium) =>
      chromium.on('disconnected', () => {
        if (this.#chromium === starting) this.#chromium = undefined;
      }),
    );
    return starting;
  }

  async #quit(): Promise<void> {
    const starting = this.#chromium;
    this.#chromium = undefined;
    // A failure to start has been given as an outcome already.
    await starting?.then((chromium) => chromium.close()).catch(() => {});
  }
}
