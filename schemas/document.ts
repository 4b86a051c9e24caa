/** What the index is given, and what it answers. */
import { array, boolean, bytes, oneOf, record, string, type Infer } from './avro.js';
import { Mention } from './entities.js';
import { Judgement, VERDICTS } from './judgement.js';
import type { Page } from './page.js';
import type { DataRecord } from './records.js';
import { Visit } from './visit.js';

/** What a user's own stage says of a page. */
export type Fields = Readonly<Record<string, string | number | boolean>>;

/** The parts of a page that an index only keeps. Each may be missing from a row that an earlier release wrote. */
export type Details = Partial<
  Pick<Page, 'meta' | 'headings' | 'images' | 'headline' | 'author' | 'licence' | 'optOuts' | 'layout'> & {
    readonly records: readonly DataRecord[];
    readonly fields: Fields;
  }
>;

/** A page as the index takes it. The bulky parts are bytes already, so that its one writer only copies them. */
export const Document = record('Document', {
  visit: Visit,
  contentHash: string,
  judgement: Judgement,
  title: string,
  language: string,
  date: string,
  canonical: string,
  hasImages: boolean,
  /** The main text, as UTF-8. */
  text: bytes,
  /** `Details`, as JSON. */
  details: string,
  /** The concept vector at length 1, as 32-bit floats. Empty if there is none. */
  concepts: bytes,

  // These are empty unless the page is relevant.
  keywords: array(string),
  mentions: array(Mention),
  /** Text outside the main text, by which the page can be found all the same. */
  aside: string,
  /** The search terms of the title, and of the text and `aside`. */
  titleTerms: bytes,
  textTerms: bytes,
  fingerprint: string,
});
export type Document = Infer<typeof Document>;

export const Indexed = record('Indexed', { visit: Visit, verdict: oneOf(VERDICTS) });
export type Indexed = Infer<typeof Indexed>;
