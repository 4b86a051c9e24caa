/** HTML as the text that a reader sees, and the few tags that say more. */
import { decodeHTMLAttribute } from 'entities/decode';
import type { ATTRIBUTES, REPORTED } from './elements.js';
import { fields, heap, INPUT, kernel, NAMES, reserveUpTo } from './markup-kernel.js';

type TagName = (typeof REPORTED)[number];
export type AttributeName = (typeof ATTRIBUTES)[number];

export interface Tag {
  readonly name: TagName;
  readonly opens: boolean;
  /** Its place in the text. */
  readonly at: number;
  attribute(name: AttributeName): string | undefined;
  /** What a `<title>`, `<textarea>` or `<script>` holds, as written. */
  content(): string;
}

const PADDING = 64;
/** Each row that the outline has room for may need a hundred tabs. */
const MOST_TAB_BYTES = 2 ** 25;
const [CLOSED, VALUE, COPIED] = [kernel.CLOSED.value, kernel.VALUE.value, kernel.COPIED.value];

const spanOf = (event: number): string => heap.toString('utf8', fields[event + 2], fields[event + 3]);

/** One object that moves along the tape, since a page has hundreds of tags and most are passed over. */
class TapeHead implements Tag {
  name: TagName = 'a';
  opens = true;
  at = 0;
  /** Where the tag's event is, and where its attributes' events, which come before it, start. */
  event = 0;
  first = 0;

  constructor(private readonly copies: string) {}

  attribute(name: string): string | undefined {
    for (let event = this.first; event < this.event; event += 4) {
      if (NAMES[fields[event] & 0xff] !== name) continue;
      if (fields[event] & COPIED) return this.copies.slice(fields[event + 2], fields[event + 3]);
      const value = spanOf(event);
      return value.includes('&') ? decodeHTMLAttribute(value) : value;
    }
    return undefined;
  }

  content(): string {
    return spanOf(this.event);
  }
}

/** A page that has been read. All but its text is in the kernel's memory, and holds only until the next page is read. */
export class Markup {
  /** A paragraph a line. */
  readonly text: string;
  /** Where the marks of the main text's lines may be written, and where those lines. */
  readonly marks: number;
  readonly lines: number;
  readonly #copies: string;
  /** The tape's first and last events, as places in `fields`. */
  readonly #first: number;
  readonly #last: number;

  /** Reads valid UTF-8. */
  constructor(html: Uint8Array) {
    // A byte becomes at most one unit of each text, one copy and two bytes of marks, and two bytes at most one event.
    const size = Math.ceil((html.length + PADDING) / 16) * 16;
    const prose = INPUT + size;
    const verbatim = prose + 2 * size;
    const copies = verbatim + 2 * size;
    const events = copies + size;
    this.marks = events + 8 * size;
    this.lines = this.marks + 2 * size;
    reserveUpTo(this.lines + 2 * size + MOST_TAB_BYTES);
    heap.set(html, INPUT);
    this.#first = events >> 2;
    this.#last = this.#first + 4 * (kernel.read(INPUT, html.length, prose, verbatim, events, copies) - 1);
    this.text = heap.toString('utf16le', prose, prose + 2 * Math.max(0, fields[this.#last + 1] - 1));
    this.#copies = heap.toString('latin1', copies, copies + fields[this.#last + 3]);
  }

  eachTag(visit: (tag: Tag) => void): void {
    const head = new TapeHead(this.#copies);
    for (let event = (head.first = this.#first); event < this.#last; event += 4) {
      if (fields[event] & VALUE) continue;
      head.name = NAMES[fields[event] & 0xff] as TagName;
      head.opens = !(fields[event] & CLOSED);
      head.at = fields[event + 1];
      head.event = event;
      visit(head);
      head.first = event + 4;
    }
  }
}
