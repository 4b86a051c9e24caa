/** What a visit does to its URL's row. Every index's writer follows this. */
import { hash } from 'node:crypto';
import type { Forgotten } from '../../schemas/forgotten.js';
import { isOutcome, type Document, type Outcome } from '../../schemas/topics.js';
import type { Standing } from '../search-index.js';
import { requestId } from '../../web/url.js';

export interface History {
  readonly outcome: Standing;
  readonly detail: string;
  /** Null until a good copy has been fetched. */
  readonly firstSeenAt: number | null;
  readonly changedAt: number | null;
  readonly wasRelevant: boolean;
}

export interface Held extends History {
  readonly fetchedAt: number;
  readonly position: number;
  readonly label: string | null;
  readonly relevance: number | null;
}

export interface Revision extends History {
  /** The row keeps all that it holds but its history, and leaves the search. Otherwise the visit replaces it. */
  readonly retires: boolean;
}

/** Pages that a server gives in place of the one asked for. */
const STAND_INS: readonly string[] = ['soft-404', 'login', 'challenge', 'shell', 'redirect'];
const MAX_DETAIL_LENGTH = 1000;

const isMissing = (outcome: string, detail: string): boolean =>
  outcome === 'http-error' && /^HTTP (404|410)\b/.test(detail);

/** A message that comes again changes nothing, unless it has been judged anew. */
function isNews(item: Document | Outcome, outcome: Standing, held: Held): boolean {
  const later = item.visit.fetchedAt - held.fetchedAt || item.visit.position - held.position;
  if (later !== 0 || isOutcome(item)) return later > 0;
  const { label, relevance } = item.judgement;
  return outcome !== held.outcome || label !== held.label || relevance !== held.relevance;
}

function withoutCopy(item: Document | Outcome, outcome: Standing, held?: Held): Revision | undefined {
  const detail = isOutcome(item) ? item.detail.slice(0, MAX_DETAIL_LENGTH) : '';
  const { fetchedAt } = item.visit;
  if (held && held.firstSeenAt !== null) {
    if (!isMissing(outcome, detail) || held.outcome === 'gone' || fetchedAt <= held.fetchedAt) return undefined;
    const { firstSeenAt, wasRelevant } = held;
    return { retires: true, outcome: 'gone', detail, firstSeenAt, changedAt: fetchedAt, wasRelevant };
  }
  if (held && (outcome === 'unchanged' || (held.outcome !== 'unchanged' && !isNews(item, outcome, held))))
    return undefined;
  return { retires: false, outcome, detail, firstSeenAt: null, changedAt: null, wasRelevant: false };
}

/**
 * Gives nothing if the row stays as it is. `saysTheSame` tells whether a page's title and text, or else its bytes, are
 * those that the row holds.
 */
export function revise(
  item: Document | Outcome,
  held: Held | undefined,
  saysTheSame: (page: Document) => boolean,
): Revision | undefined {
  if (isOutcome(item)) return withoutCopy(item, item.reason, held);
  const outcome = item.judgement.verdict;
  if (STAND_INS.includes(outcome)) return withoutCopy(item, outcome, held);

  const { fetchedAt } = item.visit;
  const wasRelevant = outcome === 'relevant' || (held?.wasRelevant ?? false);
  const first = { retires: false, outcome, detail: '', firstSeenAt: fetchedAt, changedAt: fetchedAt, wasRelevant };
  if (!held) return first;
  if (held.firstSeenAt === null) {
    const wentSince = isMissing(held.outcome, held.detail) && held.fetchedAt > fetchedAt;
    return wentSince ? { ...first, outcome: 'gone', detail: held.detail, changedAt: held.fetchedAt } : first;
  }
  if (held.outcome === 'gone')
    return fetchedAt > held.changedAt! ? { ...first, firstSeenAt: held.firstSeenAt } : undefined;
  if (!isNews(item, outcome, held)) return undefined;
  return { ...first, firstSeenAt: held.firstSeenAt, changedAt: saysTheSame(item) ? held.changedAt : fetchedAt };
}

/** For a URL that has no row. */
export const firstRevision = (item: Document | Outcome): Revision => revise(item, undefined, () => false)!;

/** What an index remembers of something that was removed for good. It does not give the address away. */
export const markOf = (target: Forgotten): string =>
  'url' in target ? requestId(target.url) : hash('sha256', target.host).slice(0, 32);

export const isForgotten = (marks: ReadonlySet<string>, id: string, host: string): boolean =>
  marks.size > 0 && (marks.has(id) || marks.has(markOf({ host })));
