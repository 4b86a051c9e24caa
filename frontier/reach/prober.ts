import type { Link } from '../../schemas/page.js';
import { isOutcome, type Outcome, type Scored } from '../../schemas/topics.js';
import { isSameSite } from './domains.js';
import { placeOf, submissionOf } from '../../page/deep/submission.js';
import { hostOf, splitPost } from '../../web/url.js';
import { pageKey } from '../evidence.js';
import type { Ledger } from '../ledger.js';
import { charge, giveUp, learnWords, mayTurnPage, nextQuery, precisionOf, type Probe, type Search } from './probe.js';
import { valuesOf } from './queries.js';

/** So many of a page's new results decide whether the next page is asked for. */
const MOST_AWAITED = 20;
/** What a result counts for if its verdict will not be heard here. */
const UNHEARD = 0.25;
const REFUSAL = /^(disallowed|address-refused|deferred)|HTTP (401|403|405|407|429|451|503)/;

/** The name of a probe's note. Forms that differ only in their hidden fields are one form. */
export const keyOf = ({ method, action, box }: Probe['form']): string => `${method} ${placeOf(action)} ${box}`;

/** Takes each probe a step further whenever all that it awaited has been heard of. A form has one query in hand. */
export class Prober {
  topic: readonly string[] = [];
  /** The notes of the probes that await each URL. */
  readonly #awaiting = new Map<string, readonly [host: string, key: string]>();

  constructor(private readonly ledger: Ledger) {
    for (const [host, key, { search }] of ledger.notes.all<Probe>('probe'))
      for (const url of search?.awaited ?? []) this.#awaiting.set(url, [host, key]);
  }

  /** Makes the probe's next request, unless it still awaits something, and saves it. */
  advance(probe: Probe): void {
    while (!probe.search?.awaited.length) {
      if (probe.search && mayTurnPage(probe.search)) this.#ask(probe, probe.search.next, 'paging');
      else {
        const query = nextQuery(probe, this.topic);
        if (!query) break;
        this.#ask(probe, submissionOf(probe.form, valuesOf(probe.form, query)), 'form');
      }
    }
    const note = [hostOf(probe.form.action), keyOf(probe.form)] as const;
    for (const url of probe.search?.awaited ?? []) this.#awaiting.set(url, note);
    this.ledger.notes.set(note[0], 'probe', note[1], probe);
  }

  /** Takes a page or an outcome that a probe may be awaiting. A page of results comes back with its links' worth. */
  hear(item: Scored | Outcome): Scored | Outcome {
    const { url, purpose } = item.visit;
    const note = this.#awaiting.get(url);
    // A request that still waits is to be tried again.
    if (!note || this.ledger.find(url)?.state === 'waiting') return item;
    this.#awaiting.delete(url);
    const probe = this.ledger.notes.get<Probe>(note[0], 'probe', note[1]);
    const search = probe?.search;
    if (!probe || !search) return item;
    search.awaited = search.awaited.filter((other) => other !== url);

    if (isOutcome(item)) this.#hearOutcome(probe, search, item);
    else if (item.judgement.verdict === 'listing' && purpose === 'search')
      item = this.#hearResults(probe, search, item);
    else this.#hearPage(probe, search, item);
    this.advance(probe);
    return item;
  }

  #ask(probe: Probe, url: string, origin: 'form' | 'paging'): void {
    const { search, from, depth } = probe as Required<Probe>;
    search.next = '';
    const wish = { url, origin, from, depth, purpose: 'search', worth: precisionOf(search) } as const;
    if (this.ledger.want(wish) && !this.#awaiting.has(url)) search.awaited = [url];
  }

  #hearOutcome(probe: Probe, search: Search, { visit, reason, detail }: Outcome): void {
    charge(probe, search);
    if (reason === 'redirected') {
      if (this.#isToCome(detail) && !this.#awaiting.has(detail)) search.awaited.push(detail);
    } else if (visit.purpose === 'search') {
      probe.failures++;
      if (REFUSAL.test(`${reason} ${detail}`)) giveUp(probe);
    }
  }

  #hearPage(probe: Probe, search: Search, { visit, judgement: { verdict }, keywords }: Scored): void {
    const found = Number(verdict === 'relevant');
    charge(probe, search, verdict === 'shell' ? UNHEARD : found);
    search.judged++;
    search.relevant += found;
    learnWords(probe, keywords);
    if (verdict === 'challenge' || (verdict === 'login' && visit.purpose === 'search')) giveUp(probe);
  }

  #hearResults(probe: Probe, search: Search, page: Scored): Scored {
    const menus = new Set(probe.menus);
    const links = page.links.filter(({ url }) => !menus.has(pageKey(url)));
    const results = new Map(links.map((link) => [link.url, link]));
    const fresh: Link[] = [];
    for (const link of results.values()) {
      const known = this.ledger.find(link.url);
      if (!known || known.state === 'waiting') fresh.push(link);
      else if (known.relevant !== undefined) {
        search.judged++;
        search.relevant += Number(known.relevant);
      }
    }
    const key = pageKey([...results.keys()].join());
    search.next = key !== search.lastResults && this.#mayFollow(probe, page.leads.next) ? page.leads.next : '';
    search.lastResults = key;
    search.pages++;
    probe.failures = 0;
    charge(probe, search);

    const worth = precisionOf(search);
    for (const link of fresh) {
      const waits = this.ledger.want({
        ...link,
        origin: 'link',
        from: page.visit.url,
        depth: page.visit.depth + 1,
        worth,
      });
      if (waits && search.awaited.length < MOST_AWAITED && !this.#awaiting.has(link.url)) search.awaited.push(link.url);
      else if (!this.ledger.isOurs(hostOf(link.url))) charge(probe, search, UNHEARD);
    }
    return { ...page, links, judgement: { ...page.judgement, relevance: worth } };
  }

  /** Paging stays on the form's site, and is by POST only where the form is. */
  #mayFollow({ form }: Probe, next: string): boolean {
    if (!next.startsWith('http')) return false;
    return splitPost(next).length > 1
      ? form.method === 'POST' && hostOf(next) === hostOf(form.action)
      : isSameSite(hostOf(next), hostOf(form.action));
  }

  /** Whether a verdict on a URL will come to this frontier. */
  #isToCome(url: string): boolean {
    const request = url.startsWith('http') ? this.ledger.find(url) : undefined;
    return (
      request !== undefined && (request.state === 'waiting' || (request.relevance ?? request.reason) === undefined)
    );
  }
}
