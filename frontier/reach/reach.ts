/** The ways to pages that no link leads to. */
import { parseDomains } from './domains.js';
import type { Ledger } from '../ledger.js';
import { FormScout } from './forms.js';
import { imageScout } from './images.js';
import { ListingScout } from './listings.js';

export interface ReachOptions {
  /** Whether search forms are submitted, on seed sites and sites that have proved relevant. They are unless told. */
  readonly forms?: boolean;
  /** The domains, with their subdomains, whose search forms may be submitted by POST. */
  readonly postTo?: string | readonly string[];
  /** Whether those sites' sitemaps and feeds are looked for. They are unless told. */
  readonly sitemaps?: boolean;
  /** Fetch each relevant page's images into the capture. */
  readonly images?: boolean;
}

export class Reach {
  readonly #forms: FormScout | undefined;

  /** Sets its scouts on a ledger. `robotsOf` gives the text of an origin's robots.txt. */
  constructor(ledger: Ledger, robotsOf: (origin: string) => string | undefined, options: ReachOptions) {
    const { forms = true, sitemaps = true, images = false, postTo } = options;
    ledger.scouts.push(new ListingScout(ledger, sitemaps ? robotsOf : undefined));
    if (forms) ledger.scouts.push((this.#forms = new FormScout(ledger, parseDomains(postTo))));
    if (images) ledger.scouts.push(imageScout(ledger));
  }

  /** Names the topic's terms, the best first, before any page is learned from. */
  askFor(terms: readonly string[]): void {
    if (this.#forms) this.#forms.prober.topic = terms;
  }
}
