// Reads HTML in one pass, as the standard's tokenizer does, and builds no tree. It writes the text that a reader sees,
// a tape of the tags that page/markup.ts asks to be told of, and an outline from which the main text is chosen.
import { byteAt, EQUALS, find, GREATER, isLetter, LESS, skipSpace, SLASH, SPACE } from './markup/bytes';
import { noteAttribute, noteTag } from './markup/attributes';
import { noteTitle } from './markup/headline';
import { marksOfTag, nameHash, readName, ROLE_SHIFT, traitsOf, USE_SHIFT } from './markup/names';
import { addText, closeElement, cut, endOutline, openElement, startOutline } from './markup/outline';
import { endParagraph, endWord, startProse } from './markup/prose';
import { Role } from './markup/shared';
import { CLOSED, endTape, OPENED, report, reportValue, startTape } from './markup/tape';

export { defineWord, nameLexicon } from './markup/attributes';
export { forests } from './markup/forest';
export { headlineNumber } from './markup/headline';
export { firstFeatures, allFeatures, isPlain, judge } from './markup/judge';
export { layoutLength } from './markup/lines';
export { placeInText, writeMainText } from './markup/main-text';
export { define } from './markup/names';
export { nextMarked, segmentCount } from './markup/outline';
export { elements, features, heapBase, segments } from './markup/records';
export { CLOSED, COPIED, VALUE } from './markup/tape';
export { textLexicon } from './markup/wording';

/** A name's traits. Its low byte is its number on the tape. */
export const BLOCK: u32 = 1 << 8;
export const CELL: u32 = 1 << 9;
/** Its content is not markup, and is skipped. */
export const RAW: u32 = 1 << 10;
/** Its content is markup that is not shown. */
export const HIDDEN: u32 = 1 << 11;
/** It ends a hidden element that was left open. */
export const SURFACES: u32 = 1 << 12;
export const REPORTED: u32 = 1 << 13;
/** As an attribute of a reported tag, it is reported too. */
export const ATTRIBUTE: u32 = 1 << 14;
/** It is hidden until it is closed, whatever it holds. */
export const INERT: u32 = 1 << 15;
/** Left open, it would swallow its page, so it ends at the next tag. */
export const FORGIVEN: u32 = 1 << 16;
export const TITLE: u32 = 1 << 17;

let end: usize = 0;
let selfClosing = false;

/** Reads to the end of a tag, and gives the address after it: past `end`, if the tag never ends. */
function readAttributes(at: usize, reported: bool, outlined: bool): usize {
  while (at < end) {
    const byte = byteAt(at);
    if (byte == GREATER) break;
    selfClosing = byte == SLASH;
    if (byte <= SPACE || selfClosing) {
      at++;
      continue;
    }
    at = skipSpace(inline.always(readName(at, EQUALS)), end);
    let from = at;
    let to = at;
    if (byteAt(at) == EQUALS) {
      from = to = skipSpace(at + 1, end);
      const quote = byteAt(from);
      if (quote == 0x22 || quote == 0x27) at = (to = find(quote, ++from, end)) + 1;
      else {
        while (byteAt(to) > SPACE && byteAt(to) != GREATER) to++;
        at = to;
      }
    }
    const traits = reported || outlined ? inline.always(traitsOf(nameHash)) : 0;
    if (reported && traits & ATTRIBUTE) reportValue(traits & 0xff, from, to);
    if (outlined && traits >>> USE_SHIFT) noteAttribute(traits >>> USE_SHIFT, from, to);
  }
  return at + 1;
}

/** Where the end tag of a raw element starts, or `end`. */
function findEndTag(hash: u32, at: usize): usize {
  for (at = find(LESS, at, end); at < end; at = find(LESS, at + 1, end)) {
    if (byteAt(at + 1) != SLASH || !isLetter(byteAt(at + 2))) continue;
    readName(at + 2, LESS);
    if (nameHash == hash) break;
  }
  return at;
}

/** Gives the address after the comment, declaration or instruction that starts at `at`. */
function skipComment(at: usize): usize {
  let close = find(GREATER, at, end);
  if (load<u32>(at) == 0x2d2d213c) {
    // "<!--" runs to "-->" or "--!>".
    while (close < end && load<u16>(close - 2 - <u32>(byteAt(close - 1) == 0x21)) != 0x2d2d)
      close = find(GREATER, close + 1, end);
  }
  return close + 1;
}

/** Reads valid UTF-8, after which 48 bytes are cleared, into four regions. Gives the number of events. */
export function read(at: usize, length: u32, prose: usize, verbatim: usize, events: usize, copies: usize): u32 {
  end = at + length;
  for (let padding = end; padding < end + 48; padding += 16) v128.store(padding, i8x16.splat(0));
  startTape(events, copies);
  startProse(prose, verbatim);
  startOutline();
  let hidden: u32 = 0;
  let hiddenDepth: u32 = 0;
  let forgiven = false;

  while (at < end) {
    const next = byteAt(at + 1);
    const closes = next == SLASH;
    if (byteAt(at) != LESS || !(closes || isLetter(next) || next == 0x21 || next == 0x3f)) {
      at = hidden ? find(LESS, at + 1, end) : addText(at, end);
      continue;
    }
    if (!isLetter(byteAt(at + 1 + <u32>closes))) {
      at = skipComment(at);
      continue;
    }
    at = inline.always(readName(at + 1 + <u32>closes, SPACE));
    const hash = nameHash;
    const traits = inline.always(traitsOf(hash));
    if (hidden && traits & SURFACES && !(traitsOf(hidden) & INERT)) hidden = 0;
    const reported = !hidden && (traits & REPORTED) != 0;
    const role = (<i32>(traits >>> ROLE_SHIFT)) & 0xff;
    const outlined = !hidden && !closes && role >= Role.Inline;
    if (outlined) noteTag(marksOfTag(traits & 0xff));
    selfClosing = false;
    at = byteAt(at) == GREATER ? at + 1 : readAttributes(at, reported && !closes, outlined);
    if (at > end) break;

    const from = at;
    const opens = !closes && !selfClosing;
    if (opens && traits & RAW) at = findEndTag(hash, at);
    // Only once, to stay linear.
    if (at == end && reported && traits & FORGIVEN && !forgiven) {
      at = find(LESS, from, end);
      forgiven = true;
    }
    if (hidden) {
      if (hash == hidden) hiddenDepth += <u32>opens - <u32>closes;
      if (hiddenDepth == 0) hidden = 0;
      continue;
    }
    if (traits & (BLOCK | CELL)) cut();
    if (traits & BLOCK) endParagraph();
    else if (traits & CELL) endWord();
    if (closes) closeElement(traits & 0xff, role);
    else openElement(traits & 0xff, role);
    if (opens && traits & TITLE) noteTitle(from, at);
    if (reported) report((closes ? CLOSED : OPENED) | (traits & 0xff), from, at);
    if (opens && traits & HIDDEN) {
      hidden = hash;
      hiddenDepth = 1;
    }
  }
  endOutline();
  endParagraph();
  return endTape();
}
