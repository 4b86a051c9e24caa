import type { Request } from '../store/frontier-store.js';
import { takesLinks } from './evidence.js';
import { UrlCache } from './url-cache.js';

/** What a page's links have in common. */
export interface Standing {
  readonly worth: number;
  readonly depth: number;
  readonly distance: number;
}

const SETTLED = -1;
/** A link is news if its page is this much more relevant than any that was known to link there. */
const MARGIN = 0.1;
const BYTE = 255;

/** What memory keeps of the requests that have left it: enough to tell whether a link is worth fetching one back for. */
export class Sieve {
  /** For a request that still takes links, a byte each: its best link's relevance, its depth and its distance. */
  #cache: UrlCache | undefined;

  note(request: Request): void {
    const { url, links, depth, distance } = request;
    const best = Math.round(BYTE * (links.length > 0 ? links[0].relevance : 0));
    const standing = (best << 16) | (Math.min(BYTE, depth) << 8) | Math.min(BYTE, distance);
    (this.#cache ??= new UrlCache()).set(url, takesLinks(request) ? standing : SETTLED);
  }

  /** `nothing` if the URL takes no links, `little` if it has a link as good in every way, and otherwise `news`. */
  tells(url: string, { worth, depth, distance }: Standing): 'nothing' | 'little' | 'news' {
    const known = this.#cache?.get(url);
    if (known === undefined) return 'news';
    if (known === SETTLED) return 'nothing';
    const isBetter =
      worth > (known >> 16) / BYTE + MARGIN || depth < ((known >> 8) & BYTE) || distance < (known & BYTE);
    return isBetter ? 'news' : 'little';
  }
}
