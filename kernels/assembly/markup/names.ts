/** The names of tags and attributes, and what page/elements.ts says of each. */
import { slotOf } from '../text/hashing';
import { firstLanes, lowered } from '../text/lanes';
import { GREATER, SLASH, SPACE } from './bytes';

/** Where an element's `Role`, and an attribute's `Use`, lie among a name's traits. Their low byte is its number. */
export const ROLE_SHIFT = 20;
export const USE_SHIFT = 28;

const NAME_SLOTS: u32 = 1024;
const names = memory.data(NAME_SLOTS * 8, 8);
/** By a name's number: its marks, and its first two letters. */
const details = memory.data(256 * 8, 8);

export let nameHash: u32 = 0;

/** A bit for each of some bytes that would end a name. */
function endsIn(bytes: v128, alsoEnds: u32): i32 {
  const closers = v128.or(i8x16.eq(bytes, i8x16.splat(<i8>SLASH)), i8x16.eq(bytes, i8x16.splat(<i8>GREATER)));
  const others = v128.or(i8x16.le_u(bytes, i8x16.splat(<i8>SPACE)), i8x16.eq(bytes, i8x16.splat(<i8>alsoEnds)));
  return i8x16.bitmask(v128.or(closers, others));
}

/** Reads a tag's or an attribute's name into `nameHash`, and gives its end. Only an attribute's ends at `=`. */
export function readName(at: usize, alsoEnds: u32): usize {
  const first = v128.load(at);
  // Its first byte is part of it, whatever that is.
  let length = <u32>ctz((inline.always(endsIn(first, alsoEnds)) & ~1) | 0x10000);
  const letters = inline.always(firstLanes(inline.always(lowered(first)), length));
  // All that follows waits for this, so the two products are made side by side.
  const hash =
    (i64x2.extract_lane(letters, 0) * 0x9e3779b97f4a7c15) ^ (i64x2.extract_lane(letters, 1) * 0xbf58476d1ce4e5b9);
  nameHash = (<u32>(hash >>> 32)) | 1;
  // No name that is known is so long.
  if (length == 16) while (inline.always(endsIn(v128.load8_splat(at + length), alsoEnds)) == 0) length++;
  return at + length;
}

export function traitsOf(hash: u32): u32 {
  return load<u32>(inline.always(slotOf(names, NAME_SLOTS, 8, hash)), 4);
}

export function marksOfTag(number: u32): u32 {
  return load<u32>(details + number * 8);
}

export function initialsOf(number: u32): u32 {
  return load<u16>(details + number * 8, 4);
}

/** Gives traits to the name at `at`, which a space ends. */
export function define(at: usize, traits: u32, role: u32, use: u32, marks: u32): void {
  readName(at, SPACE);
  const slot = slotOf(names, NAME_SLOTS, 8, nameHash);
  store<u32>(slot, nameHash);
  store<u32>(slot, traits | (role << ROLE_SHIFT) | (use << USE_SHIFT), 4);
  store<u32>(details + (traits & 0xff) * 8, marks);
  store<u16>(details + (traits & 0xff) * 8, load<u16>(at), 4);
}
