/** The outline of the page last read, in the kernel's memory. Elements and segments are named by their addresses. */
import {
  ELEMENT_BYTES,
  ElementField,
  SEGMENT_BYTES,
  SegmentField,
  type Mark,
} from '../../kernels/assembly/markup/shared.js';
import { fields, heap, kernel, NAMES } from '../markup.js';

export const ROOT = kernel.elements.value;
export const FIRST_SEGMENT = kernel.segments.value;
const HOLES = kernel.holes.value >> 2;

export const ofElement = (element: number, field: ElementField): number => fields[(element >> 2) + field];
export const ofSegment = (segment: number, field: SegmentField): number => fields[(segment >> 2) + field];

export const nameOf = (element: number): string => NAMES[ofElement(element, ElementField.Name)];
export const isWithin = (element: number, mark: Mark): boolean =>
  (ofElement(element, ElementField.Marks) & (1 << mark)) !== 0;

export const endOfSegments = (): number => ofElement(ROOT, ElementField.EndSegment);
export const lengthOf = (segment: number): number =>
  ofSegment(segment, SegmentField.To) - ofSegment(segment, SegmentField.From);

/** The segment that the page's title repeats, or its top heading. */
export function headlineSegment(): number | undefined {
  const index = kernel.headline.value;
  return index < 0 ? undefined : FIRST_SEGMENT + index * SEGMENT_BYTES;
}

/** The elements that have text, and themselves bear one of some marks. */
export function elementsMarked(marks: number): number[] {
  const marked: number[] = [];
  for (let element = ROOT, end = ofElement(ROOT, ElementField.End); element < end; element += ELEMENT_BYTES) {
    if (!(ofElement(element, ElementField.OwnMarks) & marks)) continue;
    if (ofElement(element, ElementField.To) > ofElement(element, ElementField.From)) marked.push(element);
  }
  return marked;
}

/** A preformatted segment, with its white space. */
export const verbatimOf = (segment: number): string =>
  heap.toString('utf16le', ofSegment(segment, SegmentField.VerbatimFrom), ofSegment(segment, SegmentField.VerbatimTo));

/** Gives a function that reads segments, in their order, without the words in them that a style hides. */
export function segmentReader(text: string): (segment: number) => string {
  const holes = Array.from({ length: kernel.holeCount.value }, (_, hole) => [
    fields[HOLES + 2 * hole],
    fields[HOLES + 2 * hole + 1],
  ]).sort(([a], [b]) => b - a);

  return (segment) => {
    let from = ofSegment(segment, SegmentField.From);
    const to = ofSegment(segment, SegmentField.To);
    if (holes.length === 0 || holes.at(-1)![0] >= to) return text.slice(from, to);
    let shown = '';
    while (holes.length > 0 && holes.at(-1)![0] < to) {
      const [start, end] = holes.pop()!;
      shown += text.slice(from, start);
      from = Math.max(from, end);
    }
    return (shown + text.slice(from, to)).replace(/ {2,}/g, ' ').trim();
  };
}
