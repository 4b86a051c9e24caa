/** HTML as the text that a reader sees, and the few tags that say more. The pass itself is kernels/assembly/markup.ts. */
import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { loadKernel, reserve } from '../kernels/load.js';

// prettier-ignore
const REPORTED = [
  'a', 'area', 'base', 'button', 'form', 'frame', 'h1', 'h2', 'h3', 'h4', 'h5', 'h6', 'html', 'iframe', 'img', 'input',
  'link', 'meta', 'noscript', 'option', 'script', 'select', 'textarea', 'time', 'title',
] as const;
// prettier-ignore
const ATTRIBUTES = [
  'accept-charset', 'action', 'alt', 'aria-label', 'checked', 'class', 'content', 'data-src', 'datetime', 'disabled',
  'href', 'http-equiv', 'id', 'itemprop', 'lang', 'method', 'name', 'placeholder', 'property', 'rel', 'role',
  'selected', 'src', 'title', 'type', 'value',
] as const;

/** What each name does. An element not named here is inline: it ends neither a paragraph nor a word. */
const TRAITS = {
  BLOCK:
    `address article aside blockquote body br caption center dd details dialog dir div dl dt fieldset figcaption figure
    footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol option p pre section summary table tr ul`.split(
      /\s+/,
    ),
  CELL: ['button', 'input', 'label', 'select', 'td', 'th'],
  RAW: ['iframe', 'noembed', 'script', 'style', 'textarea', 'title'],
  HIDDEN: ['svg', 'template'],
  INERT: ['template'],
  FORGIVEN: ['iframe', 'title'],
  SURFACES: ['div', 'p'],
  REPORTED,
  ATTRIBUTE: ATTRIBUTES,
};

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

type MarkupKernel = Record<keyof typeof TRAITS | 'CLOSED' | 'VALUE' | 'heapBase', { readonly value: number }> & {
  define(at: number, traits: number): void;
  read(at: number, length: number, prose: number, events: number): number;
};

const PADDING = 64;

const kernel = loadKernel<MarkupKernel>('markup', {
  expandReference: (at: number, length: number, to: number): number =>
    heap.write(decodeHTML(heap.toString('latin1', at, at + length)), to, 'utf16le') / 2,
});
const INPUT = kernel.heapBase.value;
const [CLOSED, VALUE] = [kernel.CLOSED.value, kernel.VALUE.value];
let heap = Buffer.from(reserve(kernel, INPUT + PADDING));

const NAMES: readonly string[] = [...new Set(['', ...Object.values(TRAITS).flat()])];
NAMES.forEach((name, number) => {
  const traits = Object.entries(TRAITS).filter(([, names]) => (names as readonly string[]).includes(name));
  heap.write(`${name}  `, INPUT);
  kernel.define(
    INPUT,
    traits.reduce((all, [trait]) => all | kernel[trait as keyof typeof TRAITS].value, number),
  );
});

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

/** Its functions read the kernel's memory, and so hold only until the next page is read. */
export interface Markup {
  /** A paragraph a line. */
  readonly text: string;
  readonly eachTag: (visit: (tag: Tag) => void) => void;
}

/** Reads valid UTF-8. */
export function readMarkup(html: Uint8Array): Markup {
  // A byte becomes at most one unit of text, and two bytes at most one event.
  const size = Math.ceil((INPUT + html.length + PADDING) / 16) * 16;
  const [prose, events] = [size, 3 * size];
  if (heap.length < 11 * size) heap = Buffer.from(reserve(kernel, 11 * size));
  heap.set(html, INPUT);
  heap.fill(0, INPUT + html.length, prose);
  const tape = new Uint32Array(heap.buffer, events, 4 * kernel.read(INPUT, html.length, prose, events));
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
