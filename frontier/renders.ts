import { isOutcome, type Scored, type Visit } from '../schemas/topics.js';
import { hostOf, requestId } from '../web/url.js';
import { followUp } from './follow-up.js';
import type { Ledger } from './ledger.js';
import type { Ticket } from './ticket.js';

interface Shell {
  readonly depth: number;
  /** When the plain fetch gave the shell. */
  readonly fetchedAt: number;
  readonly isRendered?: boolean;
}

const MOST_TABS = 4;
const MOST_TABS_A_HOST = 2;
/** The next run tries these again, as it does what has failed. */
const PUT_OFF = new Set(['no-browser', 'render-failed']);

/** The pages that came as empty shells and wait for the browser. A ticket asks no host: the browser's requests do. */
export class Renders {
  /** By host. */
  readonly #waiting = new Map<string, Set<string>>();
  /** Those that are being rendered. */
  readonly open = new Set<Visit>();

  constructor(private readonly ledger: Ledger) {
    for (const [, url, { isRendered }] of ledger.notes.all<Shell>('shell')) if (!isRendered) this.#queue(url);
  }

  get isBusy(): boolean {
    return this.#waiting.size > 0 || this.open.size > 0;
  }

  /** Takes a page whose verdict is `shell`. It may be an old one that is only being scored again. */
  add({ visit: { url, depth, purpose, fetchedAt } }: Scored): void {
    if ((purpose !== 'page' && purpose !== 'revisit') || (this.#shellAt(url)?.fetchedAt ?? -1) >= fetchedAt) return;
    this.ledger.notes.set(hostOf(url), 'shell', url, { depth, fetchedAt } satisfies Shell);
    this.#queue(url);
  }

  next(now: number): Ticket | undefined {
    if (this.#waiting.size === 0 || this.open.size >= MOST_TABS) return undefined;
    for (const [host, urls] of this.#waiting) {
      if ([...this.open].filter(({ url }) => hostOf(url) === host).length >= MOST_TABS_A_HOST) continue;
      const [url] = urls;
      urls.delete(url);
      // To the back of the line, so that hosts take turns.
      this.#waiting.delete(host);
      if (urls.size > 0) this.#waiting.set(host, urls);
      const shell = this.#shellAt(url);
      if (shell) return this.#ticket(host, url, shell, now);
    }
    return undefined;
  }

  #ticket(host: string, url: string, shell: Shell, now: number): Ticket {
    const { depth } = shell;
    const visit: Visit = { id: requestId(url), url, purpose: 'render', fetchedAt: Math.round(now), depth, position: 0 };
    this.open.add(visit);
    return {
      visit,
      done: (fetched) => {
        this.open.delete(visit);
        const next = followUp(fetched, Infinity);
        if (next.kind === 'failed' || (isOutcome(fetched) && PUT_OFF.has(fetched.reason))) return;
        // Meanwhile it may have been forgotten, or fetched anew.
        if (this.#shellAt(url)?.fetchedAt !== shell.fetchedAt) return;
        this.ledger.notes.set(host, 'shell', url, { ...shell, isRendered: true });
        if (next.kind === 'redirect')
          this.ledger.want({ url: next.url, origin: 'redirect', from: url, depth: depth + 1, worth: 1 });
      },
    };
  }

  #shellAt(url: string): Shell | undefined {
    return this.ledger.notes.get(hostOf(url), 'shell', url);
  }

  #queue(url: string): void {
    this.#waiting.set(hostOf(url), (this.#waiting.get(hostOf(url)) ?? new Set<string>()).add(url));
  }
}
