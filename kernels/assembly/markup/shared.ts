/** What the kernel and page/ must agree on. This file is compiled into both. */

/** How an element nests. Those from `Box` on hold blocks of text, and those after it each form one family of names. */
// prettier-ignore
export enum Role {
  None, Break, Picture, Inline, Anchor, Box, Body, Paragraph, Heading, List, Item, Definitions, Definition, Table, Row,
  Cell, Select, Option,
}

/** What an element's tag, or a word of its class or id, says that it holds. Each is the number of a bit. */
// prettier-ignore
export enum Mark {
  Navigation, Footer, Header, Side, Comment, Related, Share, Advert,
  Content, Author, Date, Details, Caption, Hidden, Post, Profile, Quotation, Lead, Title, Form,
  Link, Bold, Italic, Heading, TopHeading, Item, Cell, Preformatted, Control, Article, Blockquote,
  /** By its very tag, it is the site's and not the page's. */
  Frame,
}
export const MARKS = 32;
/** In place of a word's marks: the rest of its class, as in `has-sidebar`, says nothing of this element. */
export const MODIFIER = -1;

/** Some 32-bit fields of an `Element`, by their places in it. Elements and segments are named by their addresses. */
// prettier-ignore
export enum ElementField { Parent = 2, From, To, EndSegment = 7, Marks = 9, Path = 16 }
export const ELEMENT_BYTES = 176;
/** Where in its record the hashes of its words lie. */
export const ELEMENT_WORDS = 112;

/** Some 32-bit fields of a `Segment`, by their places in it. */
// prettier-ignore
export enum SegmentField { From, To, Block = 4, Inner, Score = 7 }
export const SEGMENT_BYTES = 128;
export const SEGMENT_WORDS = 112;

/** The lexicon has a score for each hash of a word. An element keeps twice this many hashes, and a segment this many. */
export const LEXICON_SLOTS = 65536;
export const WORDS_KEPT = 8;

/** A feature is a whole number below `LEVELS`. They lie in tiles of `LANES` segments, a feature a row. */
export const LEVELS = 64;
export const LANES = 16;
export const FEATURE_ROWS = 132;

/** A tree is `TREE_DEPTH` features, as many thresholds, and then a signed byte for each leaf. */
export const TREE_DEPTH = 4;
export const TREE_BYTES = 24;
export const MAX_TREES = 1024;
/** The score that stands for log odds of 1. */
export const SCORE_UNIT = 256;

/** What the outline takes from an attribute. */
// prettier-ignore
export enum Use { None, Class, Id, Style, Hidden, Href, Columns, Rows }
