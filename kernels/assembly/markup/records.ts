/** The outline of a page: its elements in the order that they open, and the segments of text between block tags. */
import { ELEMENT_BYTES, ELEMENT_WORDS, FEATURE_ROWS, SEGMENT_BYTES, SEGMENT_WORDS } from './shared';

/** Of elements, and of segments. What comes after is not judged. Memory that a page does not reach is never touched. */
export const MAX_RECORDS: u32 = 1 << 17;
export const GROUP_BYTES: u32 = 40;

export const elements: usize = (__heap_base + 15) & ~15;
export const segments: usize = elements + MAX_RECORDS * ELEMENT_BYTES;
export const features: usize = segments + (MAX_RECORDS + 16) * SEGMENT_BYTES;
export const groups: usize = features + MAX_RECORDS * FEATURE_ROWS;
export const heapBase: usize = groups + 4 * MAX_RECORDS * GROUP_BYTES;

/** Places in the text are counted in UTF-16 units. */
@unmanaged
export class Element {
  name: u32;
  role: i32;
  parent: Element;
  from: u32;
  to: u32;
  /** The address after its last descendant. */
  end: usize;
  firstSegment: Segment;
  endSegment: Segment;
  ownMarks: u32;
  /** Its own and its ancestors'. */
  marks: u32;
  /** An item, list, table or block is the nearest one that is or holds the element, or else the root. */
  item: Element;
  list: Element;
  /** In lists. */
  depth: u32;
  table: Element;
  columns: u32;
  rows: u32;
  /** A hash of the tags and first class words of the blocks from the root down to it. */
  path: u32;
  block: Element;
  /** The nearest block around it that holds more segments. */
  wider: Element;
  family: u32;
  previousOfFamily: Element;
  concealed: bool;
  /** It is a short stretch of a line that a style hides. */
  isHole: bool;
  /** It is a table that is known to hold no data. */
  isLayout: bool;
  /** While it is open, the length of the page's unlinked text before it; then that of its own. */
  unlinked: u32;
  /** The lexicon's scores for the names of it and its ancestors: the nearer the weightier, the lowest, the highest. */
  nearScore: i32;
  leastScore: i32;
  mostScore: i32;
  /** That of its own names. */
  nameScore: i16;
  /** Of a cell, in a table of data. */
  column: i16;
  row: i32;

  is(mark: i32): bool {
    return (this.ownMarks & (1 << mark)) != 0;
  }

  isWithin(mark: i32): bool {
    return (this.marks & (1 << mark)) != 0;
  }

  /** The hashes of the words of its class, and then of its id. */
  get words(): usize {
    return changetype<usize>(this) + ELEMENT_WORDS;
  }

  /** A byte a mark: 0 if nothing around it has that mark, and the higher the smaller the nearest one that has. */
  get closeness(): usize {
    return this.words + 32;
  }

  get next(): Element {
    return changetype<Element>(changetype<usize>(this) + ELEMENT_BYTES);
  }
}

/** Segments that have the same path, or the same text. */
@unmanaged
export class Group {
  key: u32;
  count: f32;
  weight: f32;
  linkWeight: f32;
  mass: f32;
  /** How many times the group is broken off and taken up again, as the posts of a forum are. */
  runs: f32;
  /** How many of them look like teasers: they follow a long link, or trail off. */
  afterLink: f32;
  trailing: f32;
  first: Segment;
  last: Segment;
}

/** A weight is a length in which a Han character counts for more than a letter. A mass is a weight times a probability. */
@unmanaged
export class Segment {
  from: u32;
  to: u32;
  /** The addresses of its text with the white space kept, if it is preformatted. */
  verbatimFrom: usize;
  verbatimTo: usize;
  block: Element;
  /** The element of its longest run of text. */
  inner: Element;
  /** Of `<br>` tags, and below of pictures and of block tags, since the segment before. */
  breaks: u32;
  /** It is main text if this is positive. */
  score: i32;
  weight: f32;
  linkWeight: f32;
  links: u32;
  pictures: u32;
  opened: u32;
  closed: u32;
  stops: f32;
  digits: f32;
  capitals: f32;
  wordScore: i32;
  probability: f32;
  samePath: Group;
  sameText: Group;
  /** Sums over the segments before it, so that any element's sums take one subtraction. */
  weightBefore: f32;
  linkWeightBefore: f32;
  proseBefore: f32;
  massBefore: f32;
  /** The next segment that is surely main text. */
  nextSure: Segment;
  /** See `relateTo`. */
  steps: i32;
  passed: Element;

  /** The hashes of its first words. */
  get words(): usize {
    return changetype<usize>(this) + SEGMENT_WORDS;
  }

  get index(): i32 {
    return <i32>(changetype<usize>(this) - segments) / SEGMENT_BYTES;
  }

  get next(): Segment {
    return changetype<Segment>(changetype<usize>(this) + SEGMENT_BYTES);
  }
}

export function segmentAt(index: i32): Segment {
  return changetype<Segment>(segments + index * SEGMENT_BYTES);
}

export const root = changetype<Element>(elements);
