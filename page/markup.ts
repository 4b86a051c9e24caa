/** HTML as the text that a reader sees, and the few tags that say more. The pass itself is kernels/assembly/markup.ts. */
import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { MODIFIER } from '../kernels/assembly/markup/shared.js';
import { loadKernel, reserve } from '../kernels/load.js';
import {
  MARKS_OF_TAGS,
  MARKS_OF_WORDS,
  MODIFIERS,
  ROLES,
  TRAITS,
  USES,
  ATTRIBUTES,
  REPORTED,
  type Listing,
} from './elements.js';

export type TagName = (typeof REPORTED)[number];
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

// prettier-ignore
type Exported =
  | keyof typeof TRAITS | 'CLOSED' | 'VALUE' | 'COPIED' | 'heapBase' | 'elements' | 'segments' | 'segmentCount' | 'isPlain'
  | 'features' | 'firstFeatures' | 'allFeatures' | 'forests' | 'nameLexicon' | 'textLexicon';

type MarkupKernel = Record<Exported, { readonly value: number }> & {
  define(at: number, traits: number, role: number, use: number, marks: number): void;
  defineWord(at: number, length: number, marks: number): void;
  read(at: number, length: number, prose: number, verbatim: number, events: number, copies: number): number;
  judge(firstTrees: number, secondTrees: number): void;
  writeMainText(lines: number, marks: number): number;
  layoutLength(): number;
  placeInText(lines: number, length: number): number;
  headlineNumber(): number;
  nextMarked(element: number, mark: number): number;
};

const PADDING = 64;
/** Each row that the outline has room for may need a hundred tabs. */
const MOST_TAB_BYTES = 2 ** 25;

export const kernel = loadKernel<MarkupKernel>('markup', {
  expandReference: (at: number, length: number, to: number): number =>
    heap.write(decodeHTML(heap.toString('latin1', at, at + length)), to, 'utf16le') / 2,
});
const INPUT = kernel.heapBase.value;
const [CLOSED, VALUE, COPIED] = [kernel.CLOSED.value, kernel.VALUE.value, kernel.COPIED.value];
/** The kernel's memory, as bytes and as 32-bit fields. Both are replaced when it grows. */
export let heap = Buffer.from(reserve(kernel, INPUT + PADDING));
export let fields = new Int32Array(heap.buffer);

/** By their numbers. */
const NAMES: readonly string[] = [
  ...new Set([
    '',
    ...REPORTED,
    ...ATTRIBUTES,
    ...Object.values(TRAITS).flat(),
    ...[...ROLES, ...USES].flatMap(([, names]) => names),
  ]),
];

/** For each name in a listing, the bits of all the keys that it stands under. */
function bitsByName<Key>(listing: Listing<Key>, bitsOf: (key: Key) => number): Map<string, number> {
  const bits = new Map<string, number>();
  for (const [key, names] of listing) for (const name of names) bits.set(name, (bits.get(name) ?? 0) | bitsOf(key));
  return bits;
}

const traits = bitsByName(Object.entries(TRAITS), (trait) => kernel[trait as keyof typeof TRAITS].value);
const roles = bitsByName(ROLES, (role) => role);
const uses = bitsByName(USES, (use) => use);
const marks = bitsByName(MARKS_OF_TAGS, (mark) => 1 << mark);
NAMES.forEach((name, number) => {
  heap.write(`${name}  `, INPUT);
  kernel.define(
    INPUT,
    (traits.get(name) ?? 0) | number,
    roles.get(name) ?? 0,
    uses.get(name) ?? 0,
    marks.get(name) ?? 0,
  );
});
for (const [mark, words] of MARKS_OF_WORDS)
  for (const word of words) kernel.defineWord(INPUT, heap.write(word, INPUT), 1 << mark);
for (const word of MODIFIERS) kernel.defineWord(INPUT, heap.write(word, INPUT), MODIFIER);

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
    const end = this.lines + 2 * size + MOST_TAB_BYTES;
    if (heap.length < end) {
      heap = Buffer.from(reserve(kernel, end));
      fields = new Int32Array(heap.buffer);
    }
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
