/** What fetching gives. */
import { boolean, bytes, int, long, oneOf, record, string, timestamp, type Infer } from './avro.js';

/**
 * Why a request is made. A `search` submits a form, or asks for more of its results. A `revisit` asks again for a page
 * that is watched, and a `render` builds one in the browser; both keep the page's id. A `guess` is at an address that
 * nothing named, and leaves no trace if it misses.
 */
export const PURPOSES = ['page', 'robots', 'search', 'image', 'revisit', 'render', 'guess'] as const;

/** One attempt at one URL. `position` is where its record starts in the capture. */
export const Visit = record('Visit', {
  id: string,
  url: string,
  purpose: oneOf(PURPOSES),
  fetchedAt: timestamp,
  depth: int,
  position: long,
});
export type Visit = Infer<typeof Visit>;

/** Why a visit gave no page to judge. */
export const REASONS = [
  'disallowed',
  'address-refused',
  'unreachable',
  'too-slow',
  'deferred',
  'trap',
  'too-many-redirects',
  'unchanged',
  'redirected',
  'http-error',
  'too-large',
  'unsupported-type',
  'damaged',
  'no-text',
  'image',
  'no-browser',
  'render-failed',
  'dropped',
  'dead-letter',
] as const;
export type Reason = (typeof REASONS)[number];

/** A visit that ended early. It takes the page's place in its batch, and every stage passes it on. */
export const Outcome = record('Outcome', { visit: Visit, reason: oneOf(REASONS), detail: string });
export type Outcome = Infer<typeof Outcome>;

export const isOutcome = (item: object): item is Outcome => 'reason' in item;

/** `head` is the status line and headers, a character a byte. `body` is as sent, but for chunking. */
export const Response = record('Response', { visit: Visit, head: string, body: bytes, truncated: boolean });
export type Response = Infer<typeof Response>;

/** What the capture holds of a visit. */
export type Fetched = Response | Outcome;
