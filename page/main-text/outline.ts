/** The outline of the page last read, in the kernel's memory. Elements and segments are named by their addresses. */
import { ElementField, SEGMENT_BYTES, SegmentField, type Mark } from '../../kernels/assembly/markup/shared.js';
import { fields, kernel } from '../markup-kernel.js';

export const ROOT = kernel.elements.value;
export const FIRST_SEGMENT = kernel.segments.value;

export const ofElement = (element: number, field: ElementField): number => fields[(element >> 2) + field];
export const ofSegment = (segment: number, field: SegmentField): number => fields[(segment >> 2) + field];

export const isWithin = (element: number, mark: Mark): boolean =>
  (ofElement(element, ElementField.Marks) & (1 << mark)) !== 0;

export const endOfSegments = (): number => ofElement(ROOT, ElementField.EndSegment);
export const lengthOf = (segment: number): number =>
  ofSegment(segment, SegmentField.To) - ofSegment(segment, SegmentField.From);

/** The segment that the page's title repeats, or its top heading. */
export function headlineSegment(): number | undefined {
  const index = kernel.headlineNumber();
  return index < 0 ? undefined : FIRST_SEGMENT + index * SEGMENT_BYTES;
}

/** The elements that have text, and themselves bear a mark. */
export function elementsMarked(mark: Mark): number[] {
  const marked: number[] = [];
  for (let element = ROOT; (element = kernel.nextMarked(element, mark)) !== ROOT;) marked.push(element);
  return marked;
}
