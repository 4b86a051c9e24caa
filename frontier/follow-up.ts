/** What the frontier does about a visit's result. */
import { isOutcome, type Fetched, type Reason, type Response } from '../schemas/topics.js';
import { redirectOf, statusOf } from '../web/message.js';
import { hostOf, isCrawlable, normalizeUrl, postAddress, splitPost } from '../web/url.js';

export type FollowUp =
  | { readonly kind: 'fetched' | 'skipped' | 'failed' }
  | { readonly kind: 'redirect'; readonly url: string }
  | { readonly kind: 'retry'; readonly waitMs: number };

export const MAX_REDIRECTS = 10;
const MAX_ATTEMPTS = 3;
const FIRST_WAIT_MS = 1000;
/** A run waits this long for a host that asks it to. If it asks for longer, its pages are left for a later run. */
export const LONGEST_WAIT_MS = 10 * 60_000;
/** The next run tries these again. */
const FAILURES = new Set<Reason>(['address-refused', 'deferred', 'too-slow']);

export const isOverloaded = (status: number): boolean => status === 429 || status === 503;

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

/** A redirect's target as the server spelt it, with any session id. `url` is its normal spelling. */
export function addressInsistedOn({ visit, head }: Response, url: string): string {
  const target = new URL(redirectOf(head)!, visit.url);
  return splitPost(url)[1] === undefined ? target.origin + target.pathname + target.search : url;
}

/** Whether a failure is of a kind that may be gone in a moment. */
function mayPass(fetched: Fetched): boolean {
  if (isOutcome(fetched)) return fetched.reason === 'unreachable';
  const status = statusOf(fetched.head);
  return status >= 500 || status === 408 || status === 429;
}

/** `attempts` counts this one. How long the whole host must rest is for its `Pace` to say. */
export function followUp(fetched: Fetched, attempts: number): FollowUp {
  if (!isOutcome(fetched)) {
    const status = statusOf(fetched.head);
    if (status < 300) return { kind: 'fetched' };
    const url = redirectTarget(fetched);
    if (url) return { kind: 'redirect', url };
  }
  if (fetched.visit.purpose === 'guess') return { kind: 'skipped' };
  if (!mayPass(fetched)) {
    if (!isOutcome(fetched)) return { kind: 'fetched' };
    return { kind: FAILURES.has(fetched.reason) ? 'failed' : 'skipped' };
  }
  return attempts >= MAX_ATTEMPTS ? { kind: 'failed' } : { kind: 'retry', waitMs: FIRST_WAIT_MS * 2 ** (attempts - 1) };
}
