import { array, boolean, floats, int, map, oneOf, record, string, uints, type Infer } from './avro.js';
import { Leads, NO_LEADS } from './form.js';

/** `context` is the text around the link, within its paragraph. `nofollow` is set by the link's own `rel`. */
export const Link = record('Link', { url: string, anchor: string, context: string, nofollow: boolean });
export type Link = Infer<typeof Link>;

export const Heading = record('Heading', { level: int, text: string });
export type Heading = Infer<typeof Heading>;

export const Image = record('Image', { url: string, alt: string });
export type Image = Infer<typeof Image>;

/** Why a page is no document. Its links are followed all the same. */
export const NON_DOCUMENTS = ['noindex', 'listing', 'soft-404', 'login', 'challenge', 'shell', 'redirect'] as const;
const PAGE_KINDS = ['content', ...NON_DOCUMENTS] as const;
export type PageKind = (typeof PAGE_KINDS)[number];

/** The ways in which a page can refuse its use for machine training. */
export const OPT_OUTS = ['noai', 'noimageai', 'tdm-reservation'] as const;
export type OptOut = (typeof OPT_OUTS)[number];

/** What a reader sees on a page, and what it says of itself. A string that the page does not give is empty. */
export const Page = record('Page', {
  /** Empty for a file whose address is not known; its links then stay as written. */
  url: string,
  kind: oneOf(PAGE_KINDS),
  title: string,
  /** The title of the content alone, without the site's name. */
  headline: string,
  /** Several are joined by `; `. */
  author: string,
  /** The day of publication, as YYYY-MM-DD. */
  date: string,
  /** An ISO 639 code, or `und` where the text does not tell. */
  language: string,
  /** The `<meta>` fields, by lower-cased name. */
  meta: map(string),
  headings: array(Heading),
  /** All that is visible, a paragraph a line, headings included. Models read this. */
  text: string,
  /** The text without its boilerplate. Tabs separate a table's cells. It is empty only if `text` is. */
  mainText: string,
  /** Which lines of `mainText` are headings, items, rows or code, for `toMarkdown`. Empty if all are paragraphs. */
  layout: string,
  /** The page has nothing but boilerplate, so `mainText` is all of `text`. */
  isBare: boolean,
  images: array(Image),
  links: array(Link),
  /** The page asks that none of its links be followed. */
  nofollow: boolean,
  leads: Leads,
  /** Where `<meta http-equiv=refresh>` leads, if to another page. It is among the links too. */
  refresh: string,
  /** The address that the page gives as its own. */
  canonical: string,
  /** The address of its licence, or else its statement of rights. */
  licence: string,
  optOuts: array(oneOf(OPT_OUTS)),
});
export type Page = Infer<typeof Page>;

/** A page with nothing on it but `fields`. Its main text is all its text, unless given. */
export const pageWith = (fields: Partial<Page> = {}): Page => ({
  url: '',
  kind: 'content',
  title: '',
  headline: fields.title ?? '',
  author: '',
  date: '',
  language: 'und',
  meta: {},
  headings: [],
  text: '',
  mainText: fields.text ?? '',
  layout: '',
  isBare: false,
  images: [],
  links: [],
  nofollow: false,
  leads: NO_LEADS,
  refresh: '',
  canonical: '',
  licence: '',
  optOuts: [],
  ...fields,
});

export const linkTo = (url: string, anchor = '', context = ''): Link => ({ url, anchor, context, nofollow: false });

/** A vector that is zero except at `indices`, which are distinct and in no particular order. */
export const SparseVector = record('SparseVector', { indices: uints, values: floats });
export type SparseVector = Infer<typeof SparseVector>;
