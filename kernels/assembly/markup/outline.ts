/** Builds the outline. End tags are implied much as in a browser, but with no search, so each tag takes constant time. */
import { FNV_PRIME } from '../text/hashing';
import { columns, concealed, hasHref, marks, rows, words } from './attributes';
import { SPACE } from './bytes';
import { forgetTitle } from './headline';
import { out, place, verbatimOut, writeText, writeVerbatim } from './prose';
import { Element, MAX_RECORDS, root, segmentAt } from './records';
import { ELEMENT_BYTES, Mark, Role } from './shared';

/** A longer one is more likely to be shown by a "read more". */
const LONGEST_HOLE: u32 = 100;
const FAMILIES = 256 + 32;
/** The innermost open element of each family, or 0. */
const openOf = memory.data(FAMILIES * 4, 4);

export let segmentCount: i32 = 0;
export let holeCount: u32 = 0;
/** How much of the text the outline covers; -1 while it is being built. */
export let judgedLength: i32 = -1;
export let lastElement = root;

let current = root;
let segment = segmentAt(0);
let longestRun: u32 = 0;
let unlinked: u32 = 0;
let inLink = false;

function innermost(family: u32): usize {
  return load<usize>(openOf + family * 4);
}

function familyOf(name: u32, role: i32): u32 {
  return role > Role.Box || role == Role.Anchor ? role : name + 32;
}

function startSegment(): void {
  segment = segmentAt(segmentCount);
  segment.verbatimFrom = verbatimOut;
  segment.breaks = segment.links = segment.pictures = segment.opened = segment.closed = longestRun = 0;
  segment.linkWeight = 0;
}

export function startOutline(): void {
  memory.fill(openOf, 0, FAMILIES * 4);
  memory.fill(changetype<usize>(root), 0, ELEMENT_BYTES);
  current = lastElement = root.parent = root.item = root.list = root.table = root.block = root.wider = root;
  root.role = Role.Box;
  segmentCount = holeCount = unlinked = 0;
  judgedLength = -1;
  inLink = false;
  startSegment();
  root.firstSegment = segment;
  forgetTitle();
}

/** Writes text, as `writeText` does, into the segment that is open. */
export function addText(at: usize, end: usize): usize {
  const from = place();
  const stop = writeText(at, end);
  if (current.isWithin(Mark.Preformatted)) writeVerbatim(at, stop);
  const run = place() - from;
  if (run == 0) return stop;
  if (longestRun == 0) {
    segment.from = from;
    segment.block = current.block;
  }
  if (run > longestRun) {
    longestRun = run;
    segment.inner = current;
  }
  if (inLink) segment.linkWeight += <f32>run;
  else unlinked += run;
  return stop;
}

/** Ends the segment that is open, if it has any text. */
export function cut(): void {
  if (longestRun == 0 || judgedLength >= 0) return;
  segment.to = place() - <u32>(<u32>load<u16>(out - 2) == SPACE);
  segment.verbatimTo = verbatimOut;
  segmentCount++;
  startSegment();
  if (<u32>segmentCount == MAX_RECORDS) stopOutline();
}

function finish(element: Element): void {
  element.to = place();
  element.end = changetype<usize>(lastElement.next);
  element.endSegment = segment;
  element.unlinked = unlinked - element.unlinked;
}

/** Closes the element at an address, with all that is open within it. */
function closeDownTo(address: usize): void {
  while (changetype<usize>(current) >= address) {
    const element = current;
    finish(element);
    store<Element>(openOf + element.family * 4, element.previousOfFamily);
    if (element.role >= Role.Box) segment.closed++;
    else if (element.role == Role.Anchor) inLink = false;
    element.isHole = element.concealed && element.role < Role.Box && element.to - element.from - 1 < LONGEST_HOLE;
    holeCount += <u32>element.isHole;
    current = element.parent;
  }
}

function closeWithin(family: u32, scope: usize): void {
  if (innermost(family) > scope) closeDownTo(innermost(family));
}

function closeImplied(role: i32): void {
  const table = changetype<usize>(current.table);
  if (role == Role.Anchor) closeWithin(role, changetype<usize>(current.block));
  else if (role == Role.Item) closeWithin(role, max(table, innermost(Role.List)));
  else if (role == Role.Definition) closeWithin(role, max(table, innermost(Role.Definitions)));
  else if (role == Role.Option) closeWithin(role, innermost(Role.Select));
  else if (role == Role.Row || role == Role.Cell) {
    closeWithin(Role.Cell, table);
    closeWithin(role, table);
  }
  const open = current.block.role;
  if (role >= Role.Box && role != Role.Select && (open == Role.Paragraph || (open == role && role == Role.Heading)))
    closeDownTo(changetype<usize>(current.block));
}

function push(name: u32, role: i32): void {
  const parent = current;
  const element = (current = lastElement = lastElement.next);
  const isBlock = role >= Role.Box;
  element.name = name;
  element.role = role;
  element.parent = parent;
  element.from = place();
  element.firstSegment = segment;
  element.ownMarks = marks | ((<u32>concealed) << Mark.Hidden) | ((<u32>(role == Role.Anchor && hasHref)) << Mark.Link);
  element.marks = parent.marks | element.ownMarks;
  element.item = role == Role.Item ? element : parent.item;
  element.list = role == Role.List ? element : parent.list;
  element.depth = parent.depth + <u32>(role == Role.List);
  element.table = role == Role.Table ? element : parent.table;
  element.block = isBlock ? element : parent.block;
  element.columns = columns;
  element.rows = rows;
  element.path = isBlock ? (parent.path ^ name ^ ((<u32>load<u16>(words)) << 8)) * FNV_PRIME + 1 : parent.path;
  element.concealed = concealed;
  element.isLayout = false;
  element.unlinked = unlinked;
  v128.store(element.words, v128.load(words));
  v128.store(element.words, v128.load(words, 16), 16);
  element.family = familyOf(name, role);
  element.previousOfFamily = changetype<Element>(innermost(element.family));
  store<Element>(openOf + element.family * 4, element);
  if (isBlock) segment.opened++;
}

export function openElement(name: u32, role: i32): void {
  if (role == Role.Break) segment.breaks++;
  else if (role == Role.Picture) segment.pictures++;
  if (role < Role.Inline || judgedLength >= 0 || (role == Role.Body && innermost(role))) return;
  if (changetype<usize>(lastElement.next) == changetype<usize>(root) + MAX_RECORDS * ELEMENT_BYTES) return endOutline();
  closeImplied(role);
  push(name, role);
  if (role == Role.Anchor) {
    inLink = hasHref;
    segment.links += <u32>hasHref;
  }
}

/** An inline element cannot close a block, and nothing in a table can close what is outside it. */
export function closeElement(name: u32, role: i32): void {
  if (role < Role.Inline || role == Role.Body) return;
  if (role == Role.Anchor) inLink = false;
  const scope = role < Role.Box ? current.block : role == Role.Table ? root : current.table;
  closeWithin(familyOf(name, role), changetype<usize>(scope));
}

function stopOutline(): void {
  closeDownTo(changetype<usize>(root.next));
  finish(root);
  judgedLength = place();
}

export function endOutline(): void {
  cut();
  if (judgedLength < 0) stopOutline();
}

/** The next element after one that has text, and itself bears a mark. After the last comes the root. */
export function nextMarked(element: Element, mark: i32): Element {
  while (element != lastElement) {
    element = element.next;
    if (element.is(mark) && element.to > element.from) return element;
  }
  return root;
}
