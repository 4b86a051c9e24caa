/** The tape of the tags, and their attributes, that page/markup.ts asks to be told of. */
import { firstLanes } from '../text/lanes';
import { AMPERSAND } from './bytes';
import { place } from './prose';

/** Events on the tape: four numbers each, the first being one of these plus a name's number. */
export const OPENED: u32 = 0;
export const CLOSED: u32 = 1 << 8;
export const VALUE: u32 = 2 << 8;
/** With `VALUE`: its span is not in the page, but among the copies. */
export const COPIED: u32 = 4 << 8;

/** A longer value is seldom read: it is a picture's data, say. */
const LONGEST_COPIED: u32 = 1000;

let events: usize = 0;
let tape: usize = 0;
let copies: usize = 0;
let copied: u32 = 0;

export function startTape(eventsAt: usize, copiesAt: usize): void {
  tape = events = eventsAt;
  copies = copiesAt;
  copied = 0;
}

/** `from` and `to` are the addresses of an attribute's value, or of a raw element's content. */
export function report(event: u32, from: usize, to: usize): void {
  store<u32>(tape, event);
  store<u32>(tape, place(), 4);
  store<u32>(tape, from, 8);
  store<u32>(tape, to, 12);
  tape += 16;
}

/** Values that need no decoding are copied side by side, so that one string can be made of them all. */
export function reportValue(name: u32, from: usize, to: usize): void {
  const length = <u32>(to - from);
  let special: u32 = <u32>(length > LONGEST_COPIED);
  for (let at: u32 = 0; at < length && !special; at += 16) {
    const bytes = inline.always(firstLanes(v128.load(from + at), min(length - at, 16)));
    v128.store(copies + copied + at, bytes);
    special = i8x16.bitmask(v128.or(bytes, i8x16.eq(bytes, i8x16.splat(<i8>AMPERSAND))));
  }
  if (special) return report(VALUE | name, from, to);
  report(VALUE | COPIED | name, copied, copied + length);
  copied += length;
}

/** Gives the number of events. The last has the lengths of the text and of the copies. */
export function endTape(): u32 {
  report(CLOSED, 0, copied);
  return (<u32>(tape - events)) >>> 4;
}
