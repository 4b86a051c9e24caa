import type { Response } from '../schemas/topics.js';
import type { Request } from '../store/frontier-store.js';
import { setsCookie } from '../web/cookies.js';
import { Recent } from '../web/recent.js';
import { addressInsistedOn, MAX_REDIRECTS } from './follow-up.js';
import type { Ledger } from './ledger.js';
import type { Refusal } from './ticket.js';

const REMEMBERED = 10_000;

/**
 * Deals with redirects that lead back to where they began. A site that sets a cookie on the way, or wants a session id
 * in the address, gets a second try. Any other such ring is a loop.
 */
export class Redirects {
  readonly #hops = new Recent<string, { readonly to: string; readonly setsCookie: boolean }>(REMEMBERED);
  /** The spelling in which each URL is to be tried again. */
  readonly #secondTries = new Recent<string, string>(REMEMBERED);
  readonly #loops = new Set<string>();

  constructor(private readonly ledger: Ledger) {}

  addressOf(url: string): string | undefined {
    return this.#secondTries.get(url);
  }

  refusalOf({ url, hops }: Request): Refusal | undefined {
    if (hops > MAX_REDIRECTS) return { reason: 'too-many-redirects', detail: `more than ${MAX_REDIRECTS}` };
    return this.#loops.has(url) ? { reason: 'too-many-redirects', detail: 'they form a loop' } : undefined;
  }

  /** Takes a redirect that the ledger has settled. */
  follow(response: Response, to: string): void {
    this.#hops.set(response.visit.url, { to, setsCookie: setsCookie(response.head) });
    let hasCookie = false;
    for (let url = to, hops = 0; hops <= MAX_REDIRECTS && this.#hops.has(url); hops++) {
      hasCookie ||= this.#hops.get(url)!.setsCookie;
      url = this.#hops.get(url)!.to;
      if (url === to) return this.#closeRing(to, addressInsistedOn(response, to), hasCookie);
    }
  }

  /** Takes note that a URL has ended in something other than a redirect. */
  end(url: string): void {
    if (this.#hops.delete(url)) this.#loops.delete(url);
  }

  #closeRing(url: string, address: string, hasCookie: boolean): void {
    if ((hasCookie || address !== url) && !this.#secondTries.has(url)) this.#secondTries.set(url, address);
    else this.#loops.add(url);
    this.ledger.reopen(url);
  }
}
