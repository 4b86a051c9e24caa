/** What the index is given, and what it answers. */
import { array, bytes, oneOf, record, string, type Infer } from './avro.js';
import { Judgement, VERDICTS } from './judgement.js';
import { Visit } from './visit.js';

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
