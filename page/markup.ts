/** HTML as the text that a reader sees, and the few tags that say more. The pass itself is kernels/assembly/markup.ts. */
import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { MODIFIER } from '../kernels/assembly/markup/shared.js';
import { loadKernel, reserve } from '../kernels/load.js';
import { MARKS_OF_TAGS, MARKS_OF_WORDS, MODIFIERS, ROLES, TRAITS, USES, ATTRIBUTES, REPORTED } from './elements.js';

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
  | keyof typeof TRAITS | 'CLOSED' | 'VALUE' | 'heapBase' | 'elements' | 'segments' | 'segmentCount' | 'holes' | 'holeCount'
  | 'judgedLength' | 'headline' | 'isPlain' | 'features' | 'firstFeatures' | 'allFeatures' | 'forests' | 'nameLexicon'
  | 'textLexicon';

type MarkupKernel = Record<Exported, { readonly value: number }> & {
  define(at: number, traits: number, role: number, use: number, marks: number): void;
  defineWord(at: number, length: number, marks: number): void;
  read(at: number, length: number, prose: number, verbatim: number, events: number): number;
  judge(firstTrees: number, secondTrees: number): void;
};

const PADDING = 64;

export const kernel = loadKernel<MarkupKernel>('markup', {
  expandReference: (at: number, length: number, to: number): number =>
    heap.write(decodeHTML(heap.toString('latin1', at, at + length)), to, 'utf16le') / 2,
});
const INPUT = kernel.heapBase.value;
const [CLOSED, VALUE] = [kernel.CLOSED.value, kernel.VALUE.value];
/** The kernel's memory, as bytes and as 32-bit fields. Both are replaced when it grows. */
export let heap = Buffer.from(reserve(kernel, INPUT + PADDING));
export let fields = new Int32Array(heap.buffer);

/** By their numbers. */
export const NAMES: readonly string[] = [
  ...new Set([
    '',
    ...REPORTED,
    ...ATTRIBUTES,
    ...Object.values(TRAITS).flat(),
    ...[...ROLES, ...USES].flatMap(([, names]) => names),
  ]),
];
NAMES.forEach((name, number) => {
  const among = <Key>(listing: readonly (readonly [Key, readonly string[]])[]): Key[] =>
    listing.filter(([, names]) => names.includes(name)).map(([key]) => key);
  const traits = among(Object.entries(TRAITS)).map((trait) => kernel[trait as keyof typeof TRAITS].value);
  const marks = among(MARKS_OF_TAGS).reduce((all: number, mark) => all | (1 << mark), 0);
  heap.write(`${name}  `, INPUT);
  kernel.define(
    INPUT,
    traits.reduce((all, trait) => all | trait, number),
    among(ROLES)[0] ?? 0,
    among(USES)[0] ?? 0,
    marks,
  );
});
for (const [mark, words] of MARKS_OF_WORDS)
  for (const word of words) kernel.defineWord(INPUT, heap.write(word, INPUT), 1 << mark);
for (const word of MODIFIERS) kernel.defineWord(INPUT, heap.write(word, INPUT), MODIFIER);

/** One object that moves along the tape, since a page has hundreds of tags and most are passed over. */
class TapeHead implements Tag {
  name: TagName = 'a';
  opens = true;
  at = 0;
  /** Where the tag's event is, and where its attributes' events, which come before it, start. */
  event = 0;
  first = 0;

  constructor(private readonly tape: Uint32Array) {}

  attribute(name: string): string | undefined {
    for (let event = this.first; event < this.event; event += 4) {
      if (NAMES[this.tape[event] & 0xff] !== name) continue;
      const value = this.#span(event);
      return value.includes('&') ? decodeHTMLAttribute(value) : value;
    }
    return undefined;
  }

  content(): string {
    return this.#span(this.event);
  }

  #span(event: number): string {
    return heap.toString('utf8', this.tape[event + 2], this.tape[event + 3]);
  }
}

/** `eachTag` reads the kernel's memory, and so holds only until the next page is read. So does the page's outline. */
export interface Markup {
  /** A paragraph a line. */
  readonly text: string;
  readonly eachTag: (visit: (tag: Tag) => void) => void;
}

/** Reads valid UTF-8. */
export function readMarkup(html: Uint8Array): Markup {
  // A byte becomes at most one unit of each text, and two bytes at most one event.
  const size = Math.ceil((html.length + PADDING) / 16) * 16;
  const [prose, verbatim, events, end] = [1, 3, 5, 13].map((sizes) => INPUT + sizes * size);
  if (heap.length < end) {
    heap = Buffer.from(reserve(kernel, end));
    fields = new Int32Array(heap.buffer);
  }
  heap.set(html, INPUT);
  heap.fill(0, INPUT + html.length, prose);
  const tape = new Uint32Array(heap.buffer, events, 4 * kernel.read(INPUT, html.length, prose, verbatim, events));
  const last = tape.length - 4;

  function eachTag(visit: (tag: Tag) => void): void {
    const head = new TapeHead(tape);
    for (let event = 0; event < last; event += 4) {
      if (tape[event] & VALUE) continue;
      head.name = NAMES[tape[event] & 0xff] as TagName;
      head.opens = !(tape[event] & CLOSED);
      head.at = tape[event + 1];
      head.event = event;
      visit(head);
      head.first = event + 4;
    }
  }
  return { text: heap.toString('utf16le', prose, prose + 2 * Math.max(0, tape[last + 1] - 1)), eachTag };
}
