import type { Scored } from '../schemas/topics.js';
import type { Request } from '../store/frontier-store.js';
import type { Notes } from '../store/notes.js';
import { Recent } from '../web/recent.js';
import { familyOf, overgrowthOf, type Family } from '../web/url-family.js';
import { hostOf } from '../web/url.js';
import type { Refusal } from './ticket.js';

/** How many pages of a family in a row may bring nothing new, and what the family is then taken for. */
const LIMITS: Record<Family['kind'], readonly [pages: number, name: string]> = {
  calendar: [100, 'an endless calendar'],
  growing: [100, 'a growing address'],
  random: [100, 'random addresses'],
  series: [100, 'an endless series'],
  session: [10, 'a session id'],
};
const GISTS_KEPT = 16;
/** The text of such a page says nothing of what lies behind it. */
const STAND_INS = new Set(['shell', 'redirect']);
const BARRIERS = new Set(['login', 'challenge']);

interface Tally {
  readonly gists: number[];
  barren: number;
}

/** Closes the families of addresses that go on without bringing anything new. */
export class Traps {
  readonly #tallies = new Recent<string, Tally>(20_000);
  /** Each host's closed patterns. */
  readonly #closed = new Map<string, Set<string>>();

  /** Pages fetched before `since` are only being scored again, and are not counted twice. */
  constructor(
    private readonly notes: Notes,
    private readonly since: number,
  ) {
    for (const [host, pattern] of notes.all('trap')) this.#close(host, pattern);
  }

  refusalOf(request: Request): Refusal | undefined {
    if (request.origin === 'seed' || request.purpose !== 'page') return undefined;
    const overgrowth = overgrowthOf(request.url);
    if (overgrowth) return { reason: 'trap', detail: overgrowth };
    const closed = this.#closed.get(request.host);
    const family = closed && familyOf(request);
    return family && closed.has(family.pattern)
      ? { reason: 'trap', detail: `${LIMITS[family.kind][1]}: ${family.pattern}` }
      : undefined;
  }

  see({ visit, gist, judgement: { verdict } }: Scored): void {
    const family = gist !== 0 && visit.fetchedAt >= this.since && familyOf(visit);
    if (!family) return;
    const { kind, pattern } = family;
    if (STAND_INS.has(verdict) && kind !== 'series') return;
    if (BARRIERS.has(verdict) && (kind === 'session' || kind === 'random')) return;
    const host = hostOf(visit.url);
    const tally = this.#tallies.get(host + pattern) ?? { gists: [], barren: 0 };
    this.#tallies.set(host + pattern, tally);

    const isNew = !tally.gists.includes(gist);
    if (isNew && tally.gists.push(gist) > GISTS_KEPT) tally.gists.shift();
    const bears = isNew && (kind !== 'series' || verdict === 'relevant' || verdict === 'listing');
    tally.barren = bears ? 0 : tally.barren + 1;
    // Where a token has ever changed the page, it is a name and no session.
    const [limit] = LIMITS[kind === 'session' && tally.gists.length > 1 ? 'random' : kind];
    if (tally.barren !== limit) return;
    this.#close(host, pattern);
    this.notes.set(host, 'trap', pattern, kind);
  }

  #close(host: string, pattern: string): void {
    this.#closed.set(host, (this.#closed.get(host) ?? new Set<string>()).add(pattern));
  }
}
