import { array, int, record, string, uints, type Infer } from './avro.js';
import { Leads } from './form.js';
import { Judgement } from './judgement.js';
import { Link } from './page.js';
import { Visit } from './visit.js';

/** What the frontier learns from a page. */
export const Scored = record('Scored', {
  visit: Visit,
  judgement: Judgement,
  title: string,
  /** Hashes of its distinct words, with their counts. */
  words: uints,
  /** Those that may be followed. */
  links: array(Link),
  leads: Leads,
  /** A relevant page's most frequent words, and the addresses of its images. */
  keywords: array(string),
  images: array(string),
  /** A fingerprint of what the page says, or 0 where the frontier has no use for one. */
  gist: int,
});
export type Scored = Infer<typeof Scored>;
