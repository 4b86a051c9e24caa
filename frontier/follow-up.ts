/** What the frontier does about a visit's result. */
import { isOutcome, type Fetched, type Response } from '../schemas/topics.js';
import { redirectOf, requestedWaitOf, statusOf } from '../web/message.js';
import { hostOf, isCrawlable, normalizeUrl, postAddress, splitPost } from '../web/url.js';

export type FollowUp =
  | { readonly kind: 'fetched' | 'skipped' | 'failed' }
  | { readonly kind: 'redirect'; readonly url: string }
  /** `wholeHost`: the server said that it is overloaded, so its other pages wait too. */
  | { readonly kind: 'retry'; readonly waitMs: number; readonly wholeHost: boolean };

export const MAX_REDIRECTS = 10;
const MAX_ATTEMPTS = 3;
const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 10 * 60_000;

/** A POST stays one through a 307 or 308, but only on the host that the user named for it. */
function redirectTarget({ visit, head }: Response): string | undefined {
  const target = redirectOf(head);
  const url = target && normalizeUrl(target, visit.url);
  if (!url || !isCrawlable(url)) return undefined;
  const [, form] = splitPost(visit.url);
  return form !== undefined && statusOf(head) >= 307 && hostOf(url) === hostOf(visit.url)
    ? postAddress(url, form)
    : url;
}

/** `attempts` counts this one. */
export function followUp(fetched: Fetched, attempts: number): FollowUp {
  const retry = (wholeHost: boolean, requestedMs = 0): FollowUp =>
    attempts >= MAX_ATTEMPTS
      ? { kind: 'failed' }
      : {
          kind: 'retry',
          wholeHost,
          waitMs: Math.min(LONGEST_WAIT_MS, Math.max(requestedMs, FIRST_WAIT_MS * 2 ** (attempts - 1))),
        };

  if (isOutcome(fetched)) {
    if (fetched.reason === 'unreachable') return retry(false);
    return { kind: fetched.reason === 'address-refused' ? 'failed' : 'skipped' };
  }
  const status = statusOf(fetched.head);
  if (status < 300) return { kind: 'fetched' };
  if (status === 429 || status === 503) return retry(true, requestedWaitOf(fetched.head));
  if (status === 408 || status >= 500) return retry(false);
  const url = redirectTarget(fetched);
  return url ? { kind: 'redirect', url } : { kind: 'fetched' };
}
