/** Best-first order: a URL is worth what the pages that link to it are worth. */

/** One link to a URL. `source` is the linking page's request id. */
export interface Evidence {
  readonly source: string;
  readonly relevance: number;
  readonly anchor: string;
  readonly context: string;
}

/** Above any link's priority. */
export const SEED_PRIORITY = 100;

const LINKS_KEPT = 3;
/** Addresses that name a kind of file that holds no page. They are fetched last. */
const NOT_A_PAGE =
  /\.(jpe?g|png|gif|webp|avif|svg|ico|tiff?|bmp|mp[34]|mov|avi|webm|wav|ogg|zip|[gx]z|tgz|bz2|7z|rar|tar|iso|exe|dmg|apk|css|js|woff2?|ps|pdf|docx?|xlsx?|pptx?)(\?|$)/i;

/** The best few links once `link` is counted, or nothing if it changes nothing. A source's new link replaces its old. */
export function withEvidence(kept: readonly Evidence[], link: Evidence): Evidence[] | undefined {
  const others = kept.filter(({ source, relevance }) => source !== link.source || relevance === link.relevance);
  if (others.some(({ source }) => source === link.source)) return undefined;
  const best = [...others, link].sort((a, b) => b.relevance - a.relevance).slice(0, LINKS_KEPT);
  return best.includes(link) ? best : undefined;
}

/** The best link counts in full, and each further one half as much as the one before. */
export function priorityOf(url: string, evidence: readonly Evidence[]): number {
  const worth = evidence.reduce((sum, { relevance }, rank) => sum + relevance / 2 ** rank, 0);
  return NOT_A_PAGE.test(url.slice(url.indexOf('/', 8))) ? worth - 2 : worth;
}
