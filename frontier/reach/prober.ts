import { isOutcome, type Judgement, type Outcome, type Scored } from '../../schemas/topics.js';
import { isSameSite } from './domains.js';
import { placeOf } from '../../page/deep/submission.js';
import { hostOf, splitPost } from '../../web/url.js';
import { pageKey } from '../evidence.js';
import type { Ledger } from '../ledger.js';
import { charge, giveUp, learnWords, nextStep, rateOf, type Probe } from './probe.js';
import { addressOf } from './queries.js';

/** So many of a page's new results decide whether the next page is asked for. */
const MOST_AWAITED = 20;
/** What a result counts for if its verdict will not be heard here. */
const UNHEARD = 0.25;
const REFUSAL = /^(disallowed|address-refused|deferred)|HTTP (401|403|405|407|429|451|503)/;

/** A model misses some of its topic, so a near miss counts for part of a find, and a clear one for next to nothing. */
function findIn({ verdict, relevance }: Judgement): number {
  if (verdict === 'off-topic') return Math.min(0.5, 2 * relevance ** 2);
  return verdict === 'shell' ? UNHEARD : Number(verdict === 'relevant');
}

/** The name of a probe's note. Forms that differ only in their hidden fields are one form. */
export const keyOf = ({ method, action, box }: Probe['form']): string => `${method} ${placeOf(action)} ${box}`;

/** Takes each probe a step further whenever all that it awaited has been heard of. A form has one query in hand. */
export class Prober {
  topic: readonly string[] = [];
  /** The notes of the probes that await each URL. */
  readonly #awaiting = new Map<string, readonly [host: string, key: string]>();

  constructor(private readonly ledger: Ledger) {
    for (const [host, key, { awaited }] of ledger.notes.all<Probe>('probe'))
      for (const url of awaited) this.#awaiting.set(url, [host, key]);
  }

  /** Makes the probe's next request, unless it still awaits something, and saves it. */
  advance(probe: Probe): void {
    const { form, from, depth } = probe;
    for (let step; probe.awaited.length === 0 && (step = nextStep(probe, this.topic));) {
      const [search] = probe.searches;
      const [url, origin] =
        typeof step === 'string' ? [step, 'paging' as const] : [addressOf(form, step), 'form' as const];
      search.next = '';
      search.pages++;
      this.#await(probe, url, this.ledger.want({ url, origin, from, depth, purpose: 'search', worth: rateOf(search) }));
    }
    this.ledger.notes.set(hostOf(form.action), 'probe', keyOf(form), probe);
  }

  /** Takes a page or an outcome that a probe may be awaiting. A page of results comes back with its links' worth. */
  hear(item: Scored | Outcome): Scored | Outcome {
    const { url, purpose } = item.visit;
    const note = this.#awaiting.get(url);
    // A request that still waits is to be tried again.
    if (!note || this.ledger.find(url)?.state === 'waiting') return item;
    this.#awaiting.delete(url);
    const probe = this.ledger.notes.get<Probe>(note[0], 'probe', note[1]);
    if (!probe) return item;
    probe.awaited = probe.awaited.filter((other) => other !== url);

    if (isOutcome(item)) this.#hearOutcome(probe, item);
    else if (item.judgement.verdict === 'listing' && purpose === 'search') item = this.#hearResults(probe, item);
    else this.#hearPage(probe, item);
    this.advance(probe);
    return item;
  }

  #await(probe: Probe, url: string, isToCome: boolean): void {
    if (!isToCome || this.#awaiting.has(url) || probe.awaited.length >= MOST_AWAITED) return;
    probe.awaited.push(url);
    this.#awaiting.set(url, [hostOf(probe.form.action), keyOf(probe.form)]);
  }

  #hearOutcome(probe: Probe, { visit, reason, detail }: Outcome): void {
    if (reason === 'redirected') return this.#await(probe, detail, this.#isToCome(detail));
    charge(probe);
    if (visit.purpose !== 'search') return;
    probe.failures++;
    if (REFUSAL.test(`${reason} ${detail}`)) giveUp(probe);
  }

  #hearPage(probe: Probe, { visit, judgement, keywords }: Scored): void {
    const { verdict } = judgement;
    charge(probe, findIn(judgement));
    learnWords(probe, keywords);
    if (verdict === 'challenge' || (verdict === 'login' && visit.purpose === 'search')) giveUp(probe);
  }

  #hearResults(probe: Probe, page: Scored): Scored {
    const [search] = probe.searches;
    const menus = new Set(probe.menus);
    const links = page.links.filter(({ url }) => !menus.has(pageKey(url)));
    const key = pageKey(links.map(({ url }) => url).join());
    search.next = key !== search.lastResults && this.#mayFollow(probe, page.leads.next) ? page.leads.next : '';
    search.lastResults = key;
    probe.failures = 0;

    const worth = rateOf(search);
    charge(probe);
    for (const link of links) {
      const waits = this.ledger.want({
        ...link,
        origin: 'link',
        from: page.visit.url,
        depth: page.visit.depth + 1,
        worth,
      });
      this.#await(probe, link.url, waits);
      if (!this.ledger.isOurs(hostOf(link.url))) charge(probe, UNHEARD);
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
