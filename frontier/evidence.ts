/** Links as evidence for their targets. Each is keyed by its page, so taking one twice changes nothing. */
import type { Scored } from '../schemas/topics.js';
import type { Want } from '../schemas/want.js';
import type { Request } from '../store/frontier-store.js';
import type { Evidence, InLink, StoredRequest } from '../store/request-table.js';

const LINKS_KEPT = 3;
const SOURCES_KEPT = 32;
/** To oust a link that has been read, another must be better by this much. */
const LINK_MARGIN = 0.03;

/** Whether more evidence may still change a request's fate. */
export const isOpen = ({ state }: Request): boolean => state === 'waiting' || state === 'excluded';

/** A seed goes first, whatever links to it. */
export const takesLinks = (request: Request): boolean => request.origin !== 'seed' && isOpen(request);

/** A short name for a page: 30 bits of FNV-1a, which the engine holds without a box. */
export function pageKey(url: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < url.length; at++) hash = Math.imul(hash ^ url.charCodeAt(at), 0x01000193);
  return hash >>> 2;
}

/** What a page's links inherit from it. Three digits are enough, and keep the stored evidence short. */
export function relevanceOf({ judgement: { verdict, relevance } }: Scored): number {
  if (verdict === 'other-language' || relevance < 1e-9) return 0;
  let scale = 1000;
  while (relevance * scale < 100) scale *= 10;
  return Math.round(relevance * scale) / scale;
}

/** How many off-topic pages in a row lie behind a page's links. A mere list of links counts neither way. */
export function distanceBeyond({ judgement }: Scored, distance: number): number {
  const { verdict } = judgement;
  return verdict === 'relevant' ? 0 : verdict === 'listing' ? distance : distance + 1;
}

function weakestOf(relevances: readonly number[]): number {
  let weakest = 0;
  for (let at = 1; at < relevances.length; at++) if (relevances[at] < relevances[weakest]) weakest = at;
  return weakest;
}

/** Gives the same array if the link is not among the best, so that what was read of them still holds. */
function withLink(links: readonly InLink[], link: InLink, isKnownSource: boolean): readonly InLink[] {
  const others = isKnownSource ? links.filter(({ from }) => from !== link.from) : links;
  if (others.length === LINKS_KEPT && link.relevance <= others[LINKS_KEPT - 1].relevance + LINK_MARGIN) return others;
  let place = others.length;
  while (place > 0 && others[place - 1].relevance < link.relevance) place--;
  const best = others.toSpliced(place, 0, link);
  if (best.length > LINKS_KEPT) best.pop();
  return best;
}

/** Counts a link from the page with the key `source`, and tells whether that changed anything. */
export function addLink(evidence: Evidence, source: number, link: InLink, distance: number): boolean {
  const { sources, relevances } = evidence;
  const nearer = distance < evidence.distance;
  if (nearer) evidence.distance = distance;

  // Most URLs have one link, and arrays that grow in place take room for many more.
  if (sources.length === 0) {
    evidence.sources = [source];
    evidence.relevances = [link.relevance];
    evidence.links = [link];
    return true;
  }
  const known = sources.indexOf(source);
  if (known >= 0 && relevances[known] === link.relevance) return nearer;
  const at = known >= 0 ? known : sources.length < SOURCES_KEPT ? sources.length : weakestOf(relevances);
  if (known < 0 && at < sources.length && relevances[at] >= link.relevance) return nearer;
  sources[at] = source;
  relevances[at] = link.relevance;
  evidence.links = withLink(evidence.links, link, known >= 0);
  return true;
}

/** Counts a reason to make a request, and tells whether that changed anything. `source` is the key of a link's page. */
export function addWant(request: StoredRequest, want: Want, source: number, isFirst: boolean): boolean {
  const { origin, from, depth, distance, worth, title, anchor, context } = want;
  if (isFirst) {
    request.purpose = want.purpose;
    request.distance = distance;
  }
  const isShorter = isFirst || depth < request.depth || (origin === 'seed' && request.origin !== 'seed');
  if (isShorter) {
    request.origin = origin;
    request.from = from;
    request.depth = depth;
    request.hops = want.hops;
  }
  if (origin === 'link')
    return addLink(request, source, { from, title, relevance: worth, anchor, context }, distance) || isShorter;
  if (worth <= (request.claim ?? -Infinity)) return isShorter;
  request.claim = worth;
  return true;
}
