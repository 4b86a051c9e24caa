import { isOutcome, type Outcome, type Scored } from '../schemas/topics.js';
import { SEED_PRIORITY, type Want } from '../schemas/want.js';
import type { StoredRequest } from '../store/request-table.js';
import { hostOf, isCrawlable } from '../web/url.js';
import { addWant, distanceBeyond, isOpen, pageKey, relevanceOf, takesLinks } from './evidence.js';
import type { Scope } from './scope.js';
import type { Standing } from './sieve.js';
import type { Scout } from './scout.js';
import type { Triage } from './triage.js';

/** For a frontier that is one of several: which hosts it owns, and where its wants on the others go. */
export interface Abroad {
  owns(host: string): boolean;
  handOn(want: Want): void;
}

export const describe = ({ reason, detail }: Outcome): string => (detail ? `${reason}: ${detail}` : reason);

/** Turns wants and scored pages into requests and their evidence. Taking either twice changes nothing. */
export class Intake {
  readonly scouts: Scout[] = [];

  constructor(
    private readonly triage: Triage,
    private readonly scope: Scope,
    private readonly abroad: Abroad | undefined,
  ) {}

  /** Tells whether the URL now waits here. `source` is the key of a link's page. */
  takeWant(want: Want, source = want.origin === 'link' ? pageKey(want.from) : 0): boolean {
    const { triage, abroad } = this;
    const host = triage.queues.inMemory(want.url)?.host ?? hostOf(want.url);
    const isSeed = want.origin === 'seed';
    if (want.worth === SEED_PRIORITY) this.scope.addSeedHost(host);
    if (abroad && !abroad.owns(host)) {
      abroad.handOn(want);
      return false;
    }
    if (triage.tallies.of(host).forgotten) return false;
    if (isSeed) triage.tallies.markSeed(host);

    triage.queues.trim();
    const { request, isNew } = triage.findOrAdd(want.url, host);
    const { links } = request;
    const changed = isOpen(request) && addWant(request, want, source, isNew);
    // A link that is not among the best changes its target's worth little.
    if (changed && want.origin === 'link' && request.links === links) triage.reviewInTime(request);
    else if (changed) triage.review(request);
    return request.state === 'waiting';
  }

  /** Gives the item as the scouts have left it. */
  takePage(item: Scored | Outcome): Scored | Outcome {
    const { visit } = item;
    const { queues, tallies } = this.triage;
    if (!isCrawlable(visit.url)) return item;
    queues.trim();
    const request = visit.purpose === 'robots' ? undefined : queues.find(visit.url);
    if (request?.state === 'forgotten' || tallies.of(request?.host ?? hostOf(visit.url)).forgotten)
      return { visit, reason: 'disallowed', detail: 'forgotten' };
    const isAgain = request?.relevance !== undefined;
    if (request) this.#record(request, item);
    this.triage.sweeps.earn();
    for (const scout of this.scouts) item = scout.see(item) ?? item;
    if (!isOutcome(item)) this.#takeLinks(item, request?.distance ?? 0, isAgain);
    return item;
  }

  /** A page that is scored again corrects what its links said before, so none of those is passed over. */
  #takeLinks(page: Scored, pageDistance: number, isAgain: boolean): void {
    const { title, links } = page;
    const from = page.visit.url;
    const source = pageKey(from);
    const depth = page.visit.depth + 1;
    const worth = relevanceOf(page);
    const distance = distanceBeyond(page, pageDistance);
    const standing = { worth, depth, distance };
    for (const { url, anchor, context } of links) {
      if (!this.#isWorthTaking(url, standing, isAgain)) continue;
      this.takeWant(
        { url, purpose: 'page', origin: 'link', from, depth, hops: 0, distance, worth, title, anchor, context },
        source,
      );
    }
  }

  #isWorthTaking(url: string, standing: Standing, isAgain: boolean): boolean {
    const { triage } = this;
    const held = triage.queues.inMemory(url);
    if (held) return takesLinks(held);
    const tells = triage.queues.sieve.tells(url, standing);
    return tells === 'news' ? isCrawlable(url) : tells === 'little' && (isAgain || triage.hasTimeFor('reading'));
  }

  /** Notes how a request's own page was judged. The latest judgement counts, and a failure does not undo one. */
  #record(request: StoredRequest, item: Scored | Outcome): void {
    const { queues, tallies } = this.triage;
    queues.save(request);
    if (isOutcome(item)) {
      if (request.relevance === undefined) request.reason = describe(item);
      return;
    }
    const relevant = item.judgement.verdict === 'relevant';
    tallies.add(request.host, 'scored', Number(request.relevance === undefined));
    tallies.add(request.host, 'relevant', Number(relevant) - Number(request.relevant ?? false));
    request.relevant = relevant;
    request.relevance = relevanceOf(item);
    request.reason = undefined;
  }
}
