/** What fetching gives. */
import { boolean, bytes, int, long, oneOf, record, string, timestamp, type Infer } from './avro.js';

/** One attempt at one URL. `position` is where its record starts in the capture. */
export const Visit = record('Visit', {
  id: string,
  url: string,
  purpose: oneOf(['page', 'robots']),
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
  'too-many-redirects',
  'redirected',
  'http-error',
  'too-large',
  'unsupported-type',
  'damaged',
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
