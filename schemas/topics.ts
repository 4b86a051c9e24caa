/** The messages that pass between stages. Each is about one visit, and carries only what later stages need. */
import {
  array,
  boolean,
  bytes,
  double,
  floats,
  int,
  long,
  map,
  oneOf,
  record,
  string,
  timestamp,
  type Infer,
} from './avro.js';
import { Link, Page, SparseVector } from './page.js';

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

/** What a model made of a page. */
const VERDICTS = ['relevant', 'off-topic', 'other-language'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** A visit that ended early. It takes the page's place in its batch, and every stage passes it on. */
export const Outcome = record('Outcome', { visit: Visit, reason: oneOf(REASONS), detail: string });
export type Outcome = Infer<typeof Outcome>;

export const isOutcome = (item: object): item is Outcome => 'reason' in item;

/** `head` is the status line and headers, a character a byte. `body` is as sent, but for chunking. */
export const Response = record('Response', { visit: Visit, head: string, body: bytes, truncated: boolean });
export type Response = Infer<typeof Response>;

/** What the capture holds of a visit. */
export type Fetched = Response | Outcome;

/** `contentHash` is the SHA-256 of the body once decompressed. */
export const Cleaned = record('Cleaned', { visit: Visit, contentHash: string, page: Page });
export type Cleaned = Infer<typeof Cleaned>;

export const Tokenized = record('Tokenized', { ...Cleaned.fields, vector: SparseVector });
export type Tokenized = Infer<typeof Tokenized>;

export const Encoded = record('Encoded', { ...Tokenized.fields, concepts: floats });
export type Encoded = Infer<typeof Encoded>;

/** `relevance` is the sum of the probabilities of the topic's labels. */
export const Judgement = record('Judgement', {
  label: string,
  probabilities: map(double),
  relevance: double,
  verdict: oneOf(VERDICTS),
});
export type Judgement = Infer<typeof Judgement>;

export const Classified = record('Classified', { ...Cleaned.fields, judgement: Judgement });
export type Classified = Infer<typeof Classified>;

/** What the frontier learns from a page. */
export const Scored = record('Scored', { visit: Visit, judgement: Judgement, links: array(Link) });
export type Scored = Infer<typeof Scored>;

/** A page as the index takes it. The bulky parts are UTF-8 already, so that its one writer only copies them. */
export const Document = record('Document', {
  visit: Visit,
  contentHash: string,
  judgement: Judgement,
  title: string,
  language: string,
  keywords: array(string),
  text: bytes,
  /** JSON: the page's meta fields, headings and images. */
  details: string,
  /** The search terms of the title and of the text; empty unless the page is relevant. */
  titleTerms: bytes,
  textTerms: bytes,
});
export type Document = Infer<typeof Document>;

export const Indexed = record('Indexed', { visit: Visit, verdict: oneOf(VERDICTS) });
export type Indexed = Infer<typeof Indexed>;
