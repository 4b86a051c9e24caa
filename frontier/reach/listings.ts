import { isOutcome, type Outcome, type Scored, type Visit } from '../../schemas/topics.js';
import type { Wish } from '../../schemas/want.js';
import { sitemapsIn } from '../../web/robots.js';
import { hostOf, normalizeUrl, originOf, pathOf } from '../../web/url.js';
import type { Ledger } from '../ledger.js';
import type { Scout } from '../scout.js';
import { isTrusted, shareOn } from './standing.js';

const MAX_SITEMAPS = 50;
const MAX_FEEDS = 5;
const MAX_ORIGINS_HELD = 100_000;
/** A guess at a sitemap is worth a request on a host with this many relevant pages. */
const WORTH_A_GUESS = 10;
/** A run makes this many guesses, and more for each that hits, so that it stops where sites have no sitemaps. */
const GUESSES = { first: 20, aHit: 10 };
const HOME_PAGE = /^\/((index|default|home)(\.\w+)?)?$/i;
const OF_COMMENTS = /comment/i;
/** A further sitemap may hold 50,000 pages, so it waits for those that are known already. */
const FURTHER = 0.25;

/** Finds the sitemaps and feeds of seed sites and relevant sites, and gives their entries a worth. */
export class ListingScout implements Scout {
  /** For each origin whose robots.txt was read, whether a sitemap is wanted. Forgetting one only repeats the wants. */
  readonly #mapped = new Map<string, boolean>();
  readonly #guesses: Wish[] = [];
  #guessesLeft = GUESSES.first;

  /** Without `robotsOf` it looks for none, and reads only those that are seeds or that links lead to. */
  constructor(
    private readonly ledger: Ledger,
    private readonly robotsOf?: (origin: string) => string | undefined,
  ) {}

  see(item: Scored | Outcome): Scored | void {
    const { visit } = item;
    if (isOutcome(item)) return;
    const host = hostOf(visit.url);
    const isWorthALook = this.robotsOf !== undefined && isTrusted(this.ledger, host);
    if (isWorthALook) this.#wantSitemaps(visit, host);
    const { judgement, leads, links } = item;
    if (judgement.verdict !== 'listing') {
      if (isWorthALook && (visit.depth === 0 || judgement.verdict === 'relevant')) this.#wantFeeds(item, host);
      return;
    }
    if (visit.purpose === 'search') return;
    if (visit.purpose === 'guess') {
      this.#guessesLeft += GUESSES.aHit;
      this.#guess();
    }

    // A sitemap has no words for a model to judge.
    const relevance = Math.max(
      shareOn(this.ledger, host),
      links.some(({ anchor }) => anchor) ? judgement.relevance : 0,
    );
    const further = new Set(leads.feeds);
    for (const url of further) this.#want(url, 'sitemap', visit, FURTHER * relevance);
    return { ...item, judgement: { ...judgement, relevance }, links: links.filter(({ url }) => !further.has(url)) };
  }

  #wantSitemaps(visit: Visit, host: string): void {
    const origin = originOf(visit.url);
    const isHomeSeed = visit.depth === 0 && HOME_PAGE.test(pathOf(visit.url));
    if (!this.#mapped.has(origin)) {
      const robots = { url: `${origin}/robots.txt`, depth: visit.depth };
      const named = sitemapsIn(this.robotsOf?.(origin) ?? '').flatMap((line) => normalizeUrl(line, robots.url) ?? []);
      for (const url of named.slice(0, MAX_SITEMAPS)) this.#want(url, 'sitemap', robots, shareOn(this.ledger, host));
      if (this.#mapped.size >= MAX_ORIGINS_HELD) this.#mapped.clear();
      this.#mapped.set(origin, named.length > 0);
    }
    if (this.#mapped.get(origin) || !(isHomeSeed || this.ledger.tallyOf(host).relevant >= WORTH_A_GUESS)) return;
    if (this.#guesses.length < MAX_ORIGINS_HELD)
      this.#guesses.push({
        url: `${origin}/sitemap.xml`,
        origin: 'sitemap',
        purpose: 'guess',
        from: visit.url,
        depth: visit.depth,
      });
    this.#guess();
    this.#mapped.set(origin, true);
  }

  #guess(): void {
    for (; this.#guessesLeft > 0 && this.#guesses.length > 0; this.#guessesLeft--)
      this.ledger.want(this.#guesses.shift()!);
  }

  #wantFeeds({ visit, leads }: Scored, host: string): void {
    // A blog announces its own feed first, and then one of the comments on each post.
    const feeds = leads.feeds
      .slice(0, visit.depth === 0 ? MAX_FEEDS : 1)
      .filter((url) => !OF_COMMENTS.test(pathOf(url)));
    for (const url of feeds) {
      const taken = this.ledger.notes.list(host, 'feed');
      if (taken.length >= MAX_FEEDS || taken.some(([known]) => known === url)) continue;
      this.ledger.notes.set(host, 'feed', url, true);
      this.#want(url, 'feed', visit, shareOn(this.ledger, host));
    }
  }

  /** It keeps the depth of the page that led to it, so that its entries are one link further, like that page's own. */
  #want(url: string, origin: 'sitemap' | 'feed', from: Pick<Visit, 'url' | 'depth'>, worth: number): void {
    this.ledger.want({ url, origin, from: from.url, depth: from.depth, worth });
  }
}
