/** Writes the lines of the main text as UTF-16, and a mark for each in ASCII: see page/layout.ts. */
import { LINE_FEED, SPACE } from './bytes';
import { holeCount, lastElement } from './outline';
import { text } from './prose';
import { root, Segment } from './records';

const COMMA: u32 = 0x2c;

/** Where the next unit goes, and the next byte of a mark. */
export let lineOut: usize = 0;
let markOut: usize = 0;
let firstMark: usize = 0;
/** The last element that has been passed in the search for holes. */
let passed = root;

export function startLines(lines: usize, marks: usize): void {
  lineOut = lines;
  markOut = firstMark = marks;
  passed = root;
}

export function putUnit(unit: u32): void {
  store<u16>(lineOut, unit);
  lineOut += 2;
}

export function putUnits(from: usize, to: usize): void {
  for (let at = from; at < to; at += 16) v128.store(lineOut + (at - from), v128.load(at));
  if (from < to) lineOut += to - from;
}

/** Takes back what was written from an address on. */
export function unwrite(from: usize): void {
  lineOut = from;
}

export function putMark(byte: u32): void {
  store<u8>(markOut++, byte);
}

export function endLine(): void {
  putUnit(LINE_FEED);
  putMark(COMMA);
}

/** Without the empty marks at the end. */
export function layoutLength(): u32 {
  while (markOut > firstMark && <u32>load<u8>(markOut - 1) == COMMA) markOut--;
  return <u32>(markOut - firstMark);
}

/** A space at the start of the line that begins at `start`, or after another, is left out. */
function putPiece(start: usize, from: u32, to: u32): void {
  const isSpaced = lineOut == start || <u32>load<u16>(lineOut - 2) == SPACE;
  putUnits(text + 2 * (from + <u32>(isSpaced && <u32>load<u16>(text + 2 * from) == SPACE)), text + 2 * to);
}

/** Writes a segment without the words in it that a style hides, and tells if any is left. Segments come in their order. */
export function putShown(segment: Segment): bool {
  const start = lineOut;
  let from = segment.from;
  while (holeCount > 0 && passed != lastElement && passed.next.from < segment.to) {
    passed = passed.next;
    if (!passed.isHole) continue;
    putPiece(start, from, passed.from);
    from = max(from, passed.to);
  }
  putPiece(start, from, segment.to);
  if (lineOut > start && <u32>load<u16>(lineOut - 2) == SPACE) lineOut -= 2;
  return lineOut > start;
}
