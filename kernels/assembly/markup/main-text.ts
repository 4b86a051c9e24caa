/** Writes the segments whose scores are positive as the main text. A table of data is kept or dropped whole. */
import { LINE_FEED, RETURN, SPACE, TAB } from './bytes';
import { endLine, lineOut, putMark, putShown, putUnit, putUnits, startLines, unwrite } from './lines';
import { initialsOf } from './names';
import { judgedLength } from './outline';
import { out, place, text } from './prose';
import { Element, root, Segment, segmentAt } from './records';
import { Mark, Role } from './shared';
import { firstCell, forgetTables, holdsData, isFullCell, lastCell } from './tables';

const DEEPEST_LIST: u32 = 9;
const OL: u32 = 0x6c6f;

/** The signs that marks are made of. */
// prettier-ignore
enum Sign { Quoted = 0x3e, Bullet = 0x2d, Number = 0x23, ItemGoesOn = 0x2b, Code = 0x63, Table = 0x74, GoesOn = 0x62 }

/** The segment that would follow the one last written, unless a table has come since, and that one's block. */
let following: usize = 0;
let lastBlock = root;
/** The last item that has had its marker. */
let markedItem = root;

function markPlace(block: Element): void {
  if (block.isWithin(Mark.Blockquote)) putMark(Sign.Quoted);
  const item = block.item;
  if (item == root) return;
  putMark(0x30 + min(max<u32>(1, item.depth), DEEPEST_LIST));
  // Items lie in the order that they open, so an earlier one is an outer item that goes on.
  if (changetype<usize>(item) <= changetype<usize>(markedItem)) return putMark(Sign.ItemGoesOn);
  markedItem = item;
  putMark(initialsOf(item.list.name) == OL ? Sign.Number : Sign.Bullet);
}

/** A heading's level comes from its own element, or from one that wraps it in a block. */
function markHeading(block: Element): void {
  const heading = block.role == Role.Heading ? block : block.parent;
  if (heading.role != Role.Heading) return;
  putMark(initialsOf(heading.name) & 0xff);
  putMark(initialsOf(heading.name) >>> 8);
}

function writeLine(segment: Segment, isSameBlock: bool): bool {
  const start = lineOut;
  if (!putShown(segment)) return false;
  if (isSameBlock && <u32>load<u16>(text + 2 * segment.from - 2) != LINE_FEED) {
    store<u16>(start - 2, SPACE);
    putUnit(LINE_FEED);
    return true;
  }
  if (isSameBlock && segment.breaks == 1) putMark(Sign.GoesOn);
  else {
    markPlace(segment.block);
    markHeading(segment.block);
  }
  endLine();
  return true;
}

function trimmed(from: usize, to: usize): usize {
  while (to > from && <u32>load<u16>(to - 2) <= SPACE) to -= 2;
  return to;
}

/** Blank lines at either end are left out. */
function writePreformatted(segment: Segment, previous: Element): void {
  const block = segment.block;
  const end = trimmed(segment.verbatimFrom, segment.verbatimTo);
  // Highlighters give each line a block of its own, within the one <pre>.
  const goesOn = previous == block || (previous.isWithin(Mark.Preformatted) && !block.is(Mark.Preformatted));
  let isFirst = true;
  for (let from = segment.verbatimFrom, to = from; from <= end; from = to += 2) {
    while (to < end && <u32>load<u16>(to) != LINE_FEED && <u32>load<u16>(to) != RETURN) to += 2;
    const shown = trimmed(from, to);
    if (to < end && load<u32>(to) == (RETURN | (LINE_FEED << 16))) to += 2;
    if (isFirst && shown == from && from < end) continue;
    putUnits(from, shown);
    if (isFirst && !goesOn) markPlace(block);
    putMark(isFirst && !goesOn ? Sign.Code : Sign.GoesOn);
    endLine();
    isFirst = false;
  }
}

function writeSegment(segment: Segment): void {
  const previous = following == changetype<usize>(segment) ? lastBlock : root;
  if (segment.block.isWithin(Mark.Preformatted)) writePreformatted(segment, previous);
  else if (!writeLine(segment, following == changetype<usize>(segment) && lastBlock == segment.block)) return;
  following = changetype<usize>(segment.next);
  lastBlock = segment.block;
}

function writeCell(cell: Element): void {
  const start = lineOut;
  for (let segment = cell.firstSegment; segment != cell.endSegment; segment = segment.next)
    if (putShown(segment)) putUnit(SPACE);
  if (lineOut > start) unwrite(lineOut - 2);
}

/** A row a line, with a tab between its columns. One that shows no text is left out. */
function writeTable(table: Element): void {
  const end = changetype<usize>(lastCell.next);
  let isFirst = true;
  for (let cell = firstCell; changetype<usize>(cell) < end;) {
    const start = lineOut;
    const row = cell.row;
    for (let column = 0; changetype<usize>(cell) < end; cell = cell.next) {
      if (!isFullCell(cell)) continue;
      if (cell.row != row) break;
      for (; column < cell.column; column++) putUnit(TAB);
      writeCell(cell);
    }
    if (trimmed(start, lineOut) == start) {
      unwrite(start);
      continue;
    }
    if (isFirst) markPlace(table);
    putMark(isFirst ? Sign.Table : Sign.GoesOn);
    endLine();
    isFirst = false;
  }
  following = 0;
}

/**
 * The longer of a table's segments count for more. But the forests have seen few tables: one that is not mostly links
 * also belongs to the main text that leads up to it.
 */
function isWanted(table: Element): bool {
  let score: i64 = 0;
  let links = 0;
  for (let segment = firstCell.firstSegment; segment != lastCell.endSegment; segment = segment.next) {
    score += <i64>segment.score * (segment.to - segment.from);
    links += segment.inner.isWithin(Mark.Link) ? 1 : -1;
  }
  if (score > 0) return true;
  const before = segmentAt(table.firstSegment.index - 1);
  if (table.firstSegment.index == 0 || before.score <= 0) return false;
  return changetype<usize>(table) < before.block.parent.end && links <= 0 && !table.isWithin(Mark.Frame);
}

/** Gives the number of units at `lines`. `layoutLength` gives that of the bytes at `marks`. */
export function writeMainText(lines: usize, marks: usize): u32 {
  startLines(lines, marks);
  forgetTables();
  following = 0;
  markedItem = root;
  for (let segment = segmentAt(0); segment != root.endSegment;) {
    const table = segment.block.table;
    // Its caption comes before its first cell.
    if (holdsData(table) && segment == firstCell.firstSegment) {
      if (isWanted(table)) writeTable(table);
      segment = lastCell.endSegment;
    } else {
      if (segment.score > 0) writeSegment(segment);
      segment = segment.next;
    }
  }
  // All that is past the outline is kept.
  const rest = text + 2 * judgedLength;
  putUnits(<u32>load<u16>(rest) <= SPACE ? rest + 2 : rest, out);
  return max(0, ((<i32>(lineOut - lines)) >> 1) - 1);
}

/** Where in the whole text the main text stands, if it is one unchanged stretch of it; or else -1. */
export function placeInText(lines: usize, length: u32): i32 {
  let first = segmentAt(0);
  while (first != root.endSegment && first.score <= 0) first = first.next;
  if (first == root.endSegment || first.from + length >= place()) return -1;
  const stretch = text + 2 * first.from;
  let at: u32 = 0;
  for (; at + 16 <= 2 * length; at += 16)
    if (v128.any_true(v128.xor(v128.load(stretch + at), v128.load(lines + at)))) return -1;
  return memory.compare(stretch + at, lines + at, 2 * length - at) == 0 ? first.from : -1;
}
