/** Links as evidence for their targets. Each is keyed by its page, so taking one twice changes nothing. */
import type { Scored } from '../schemas/topics.js';
import type { Want } from '../schemas/want.js';
import type { Evidence, InLink, StoredRequest } from '../store/request-table.js';

const LINKS_KEPT = 3;
const SOURCES_KEPT = 32;

/** A short name for a page: 30 bits of FNV-1a, which the engine holds without a box. */
export function pageKey(url: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < url.length; at++) hash = Math.imul(hash ^ url.charCodeAt(at), 0x01000193);
  return hash >>> 2;
}

/** What a page's links inherit from it. Three digits are enough, and keep the stored evidence short. */
export const relevanceOf = ({ judgement }: Scored): number =>
  judgement.verdict === 'other-language' ? 0 : Number(judgement.relevance.toPrecision(3));

/** How many off-topic pages in a row lie behind a page's links. A mere list of links counts neither way. */
export function distanceBeyond({ judgement }: Scored, distance: number): number {
  const { verdict } = judgement;
  return verdict === 'relevant' ? 0 : verdict === 'listing' ? distance : distance + 1;
}

/** Counts a link from the page with the key `source`, and tells whether that changed anything. */
export function addLink(evidence: Evidence, source: number, link: InLink, distance: number): boolean {
  const { sources, relevances, links } = evidence;
  const nearer = distance < evidence.distance;
  if (nearer) evidence.distance = distance;

  let at = sources.indexOf(source);
  if (relevances[at] === link.relevance) return nearer;
  if (at < 0 && sources.length === SOURCES_KEPT) {
    at = relevances.indexOf(Math.min(...relevances));
    if (relevances[at] >= link.relevance) return nearer;
  }
  // Most URLs have one link, and arrays that grow in place take room for many more.
  if (sources.length === 0) {
    [evidence.sources, evidence.relevances, evidence.links] = [[source], [link.relevance], [link]];
    return true;
  }
  if (at < 0) at = sources.length;
  sources[at] = source;
  relevances[at] = link.relevance;

  const others = links.filter(({ from }) => from !== link.from);
  const place = others.findIndex(({ relevance }) => relevance < link.relevance);
  others.splice(place < 0 ? others.length : place, 0, link);
  if (others.length > LINKS_KEPT) others.pop();
  evidence.links = others;
  return true;
}

/** Counts a reason to make a request, and tells whether that changed anything. `source` is the key of a link's page. */
export function addWant(request: StoredRequest, want: Want, source: number, isFirst: boolean): boolean {
  const { purpose, origin, from, depth, hops, distance, worth, title, anchor, context } = want;
  if (isFirst) Object.assign(request, { purpose, distance });
  const isShorter = isFirst || depth < request.depth || (origin === 'seed' && request.origin !== 'seed');
  if (isShorter) Object.assign(request, { origin, from, depth, hops });
  if (origin === 'link')
    return addLink(request, source, { from, title, relevance: worth, anchor, context }, distance) || isShorter;
  if (worth <= (request.claim ?? -Infinity)) return isShorter;
  request.claim = worth;
  return true;
}
