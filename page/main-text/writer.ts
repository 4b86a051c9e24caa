/** Writes segments as the lines of the main text, each with its mark: see page/layout.ts. */
import { ElementField, Mark, Role, SEGMENT_BYTES, SegmentField } from '../../kernels/assembly/markup/shared.js';
import { isWithin, nameOf, ofElement, ofSegment, ROOT, segmentReader, verbatimOf } from './outline.js';
import type { Grid } from './tables.js';

const DEEPEST_LIST = 9;

/** A heading's level, from its own element or one that it wraps in a block. */
function levelOf(block: number): string | undefined {
  const heading = [block, ofElement(block, ElementField.Parent)].find(
    (element) => (ofElement(element, ElementField.Role) as Role) === Role.Heading,
  );
  return heading === undefined ? undefined : nameOf(heading);
}

export class Writer {
  readonly #lines: string[] = [];
  readonly #marks: string[] = [];
  readonly #read: (segment: number) => string;
  /** The segment last written, unless a table has come since, and the last item that has had its marker. */
  #last = 0;
  #item = ROOT;

  constructor(private readonly text: string) {
    this.#read = segmentReader(text);
  }

  segment(segment: number): void {
    const block = ofSegment(segment, SegmentField.Block);
    const follows = this.#last === segment - SEGMENT_BYTES;
    if (isWithin(block, Mark.Preformatted)) return this.#preformatted(segment, block, follows);
    const line = this.#read(segment);
    if (!line) return;
    const isSameBlock = follows && ofSegment(this.#last, SegmentField.Block) === block;
    if (isSameBlock && this.text[ofSegment(segment, SegmentField.From) - 1] !== '\n')
      this.#lines[this.#lines.length - 1] += ` ${line}`;
    else if (isSameBlock && ofSegment(segment, SegmentField.Breaks) === 1) this.#line(line, 'b');
    else this.#line(line, this.#place(block) + ((isWithin(block, Mark.Heading) && levelOf(block)) || ''));
    this.#last = segment;
  }

  table(table: number, grid: Grid): void {
    const rows = grid.map((cells) => Array.from(cells, (cell) => (cell ? this.#cell(cell) : '')).join('\t'));
    rows
      .filter((row) => row.trim())
      .forEach((row, index) => this.#line(row, index > 0 ? 'b' : `${this.#place(table)}t`));
    this.#last = 0;
  }

  /** `rest` is further text, a paragraph a line. */
  finish(rest: string): { mainText: string; layout: string } {
    while (this.#marks.at(-1) === '') this.#marks.pop();
    if (rest) this.#lines.push(rest);
    return { mainText: this.#lines.join('\n'), layout: this.#marks.join(',') };
  }

  #line(line: string, mark: string): void {
    this.#lines.push(line);
    this.#marks.push(mark);
  }

  #cell(cell: number): string {
    const parts: string[] = [];
    const end = ofElement(cell, ElementField.EndSegment);
    for (let segment = ofElement(cell, ElementField.FirstSegment); segment < end; segment += SEGMENT_BYTES)
      parts.push(this.#read(segment));
    return parts.filter(Boolean).join(' ');
  }

  #preformatted(segment: number, block: number, follows: boolean): void {
    const lines = verbatimOf(segment)
      .trimEnd()
      .split(/\r\n?|\n/);
    const previous = follows ? ofSegment(this.#last, SegmentField.Block) : ROOT;
    // Highlighters give each line a block of its own, within the one <pre>.
    const goesOn = previous === block || (isWithin(previous, Mark.Preformatted) && nameOf(block) !== 'pre');
    lines.splice(
      0,
      lines.findIndex((line) => line.trim() !== ''),
    );
    lines.forEach((line, index) => this.#line(line.trimEnd(), index > 0 || goesOn ? 'b' : `${this.#place(block)}c`));
    this.#last = segment;
  }

  #place(block: number): string {
    const quote = isWithin(block, Mark.Blockquote) ? '>' : '';
    const item = ofElement(block, ElementField.Item);
    if (item === ROOT) return quote;
    const depth = Math.min(Math.max(1, ofElement(item, ElementField.Depth)), DEEPEST_LIST);
    // Items lie in the order that they open, so an earlier one is an outer item that goes on.
    if (item <= this.#item) return `${quote}${depth}+`;
    this.#item = item;
    return quote + depth + (nameOf(ofElement(item, ElementField.List)) === 'ol' ? '#' : '-');
  }
}
