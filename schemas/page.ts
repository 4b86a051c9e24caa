import { array, floats, int, map, record, string, uints, type Infer } from './avro.js';

/** `context` is the text around the link, within its paragraph. */
export const Link = record('Link', { url: string, anchor: string, context: string });
export type Link = Infer<typeof Link>;

export const Heading = record('Heading', { level: int, text: string });
export type Heading = Infer<typeof Heading>;

export const Image = record('Image', { url: string, alt: string });
export type Image = Infer<typeof Image>;

/** What a reader sees on a page. */
export const Page = record('Page', {
  /** Empty for a file whose address is not known; its links then stay as written. */
  url: string,
  title: string,
  /** An ISO 639 code, or `und` where the text does not tell. */
  language: string,
  /** The `<meta>` fields, by lower-cased name. */
  meta: map(string),
  headings: array(Heading),
  /** A paragraph a line, headings included. */
  text: string,
  images: array(Image),
  links: array(Link),
});
export type Page = Infer<typeof Page>;

/** A vector that is zero except at `indices`, which are distinct and in no particular order. */
export const SparseVector = record('SparseVector', { indices: uints, values: floats });
export type SparseVector = Infer<typeof SparseVector>;
