import { ElementField, Mark, SEGMENT_BYTES, SegmentField } from '../../kernels/assembly/markup/shared.js';
import {
  elementsMarked,
  endOfSegments,
  FIRST_SEGMENT,
  headlineSegment,
  lengthOf,
  ofElement,
  ofSegment,
} from './outline.js';

/** The segments around the headline that may be its byline, the likeliest first. */
const NEARBY = [1, 2, -1, 3, 4, -2, 5, 6];
const LONGEST_BYLINE = 150;
/** How far from the main text a marked author or date may stand, in characters. */
const REACH = 300;
const NOT_THE_CONTENTS = (1 << Mark.Comment) | (1 << Mark.Related);

/** What stands near the content of the page last read. */
export class Surroundings {
  readonly headline: string;
  readonly lines: string[] = [];
  readonly #start: number;
  readonly #end: number;

  constructor(private readonly text: string) {
    const top = headlineSegment();
    const end = endOfSegments();
    let first = FIRST_SEGMENT;
    let last = end - SEGMENT_BYTES;
    while (first < last && ofSegment(first, SegmentField.Score) <= 0) first += SEGMENT_BYTES;
    while (last > first && ofSegment(last, SegmentField.Score) <= 0) last -= SEGMENT_BYTES;
    this.#start = ofSegment(top ?? first, SegmentField.From);
    this.#end = end === FIRST_SEGMENT ? 0 : ofSegment(last, SegmentField.To);
    this.headline = top === undefined ? '' : this.#lineOf(top);
    for (const step of NEARBY) {
      const segment = (top ?? first) + step * SEGMENT_BYTES;
      if (segment >= FIRST_SEGMENT && segment < end && lengthOf(segment) <= LONGEST_BYLINE)
        this.lines.push(this.#lineOf(segment));
    }
  }

  /** Those near the content, and of them the nearest to its headline first. Bylines more often follow it. */
  nearestFirst<T>(items: readonly T[], placeOf: (item: T) => number): T[] {
    if (items.length === 0) return [];
    const distance = (item: T): number => Math.max(placeOf(item) - this.#start, 3 * (this.#start - placeOf(item)));
    return items
      .filter((item) => placeOf(item) >= this.#start - REACH && placeOf(item) <= this.#end + REACH)
      .sort((a, b) => distance(a) - distance(b));
  }

  /** The texts of the short elements whose names call them an author, or a date. Inner ones come before outer. */
  marked(mark: Mark): string[] {
    const spanOf = (element: number): [number, number] => [
      ofElement(element, ElementField.From),
      ofElement(element, ElementField.To),
    ];
    const elements = elementsMarked(mark).filter((element) => {
      const [from, to] = spanOf(element);
      return to - from <= LONGEST_BYLINE && !(ofElement(element, ElementField.Marks) & NOT_THE_CONTENTS);
    });
    return this.nearestFirst(elements.reverse(), (element) => spanOf(element)[1]).map((element) =>
      this.text.slice(...spanOf(element)).trim(),
    );
  }

  #lineOf(segment: number): string {
    return this.text.slice(ofSegment(segment, SegmentField.From), ofSegment(segment, SegmentField.To));
  }
}
