/** Counts the terms of a page's fields. Model files hold terms, so how they are hashed never changes. */
import { FNV_BASIS, FNV_PRIME } from './hashing';
import { digitLanes, firstLanes } from './lanes';
import { clearSpelling, spelling, speltAt } from './spelling';

const SPACE: i8 = 0x20;
const ZERO: u32 = 0x30;
const GOLDEN: u32 = 0x9e3779b1;
const MAX_TERMS: u32 = 0xffff;
const MAX_SLOTS: u32 = 0x20000;
/** The top bits of a term are its tag, which names its field and its vocabulary. */
const TAG_BITS: u32 = 5;

export const terms = memory.data((MAX_TERMS + 1) * 4, 16);
export const counts = memory.data((MAX_TERMS + 1) * 2, 16);
/** Where in `spelling` each term first occurs: a start and an end. */
export const spans = memory.data((MAX_TERMS + 1) * 8, 16);
/** An open-addressed table of positions in `terms`, plus `origin`. Those of earlier fields count as empty slots. */
const seen = memory.data(MAX_SLOTS * 4, 16);

let origin: u32 = 1;
let length: u32 = 0;
/** Of the field that is open. */
let first: u32 = 0;
let slotMask: u32 = 0;
let tag: u32 = 0;

export function clearBag(): void {
  origin += length + 1;
  if (origin > <u32>i32.MAX_VALUE) {
    memory.fill(seen, 0, MAX_SLOTS * 4);
    origin = 1;
  }
  length = 0;
  clearSpelling();
}

export function bagSize(): u32 {
  return length;
}

function openField(fieldTag: u32, slots: u32): void {
  tag = fieldTag << (32 - TAG_BITS);
  first = length;
  slotMask = min(MAX_SLOTS, 1 << (32 - clz(slots))) - 1;
}

/** The term is written as if it were new, and written over if it is not: a branch would be mispredicted at every other. */
function count(hash: u32, start: u32, end: u32): void {
  const term = tag | ((hash * GOLDEN) >>> TAG_BITS);
  const next = length;
  store<u32>(terms + next * 4, term);
  store<u16>(counts + next * 2, 0);
  store<u64>(spans + next * 8, ((<u64>end) << 32) | start);
  let slot = term;
  let position: u32;
  do {
    position = first + min(load<u32>(seen + (++slot & slotMask) * 4) - origin - first, next - first);
  } while (load<u32>(terms + position * 4) != term);
  store<u32>(seen + (slot & slotMask) * 4, origin + position);
  store<u16>(counts + position * 2, min(<u32>load<u16>(counts + position * 2) + 1, 0xffff));
  length = min(next + <u32>(position == next), MAX_TERMS);
}

/** A zero byte only multiplies a hash by the prime. These undo none to eight of them: the powers of its inverse, mod 2³². */
const UNDO_ZEROS = memory.data<u32>([
  0x1, 0x359c449b, 0xdd4ab5d9, 0x91c5be63, 0x4ca091f1, 0xdfd860eb, 0xb7f51a49, 0x9dde4e33, 0xd872e4e1,
]);

/**
 * FNV-1a, with every digit read as 0: "CS 415" and "CS 537" say the same about a page. It takes eight bytes at a time,
 * filled up with zeros, so that most words need no branch.
 */
export function hashOfWord(at: usize, length: u32): u32 {
  let hash = FNV_BASIS;
  while (true) {
    const bytes = v128.load64_zero(at);
    const folded = v128.bitselect(i8x16.splat(<i8>ZERO), bytes, inline.always(digitLanes(bytes)));
    const eight = inline.always(firstLanes(folded, min(length, 8)));
    hash = inline.always(extendByFour(hash, i32x4.extract_lane(eight, 0)));
    hash = inline.always(extendByFour(hash, i32x4.extract_lane(eight, 1)));
    if (length <= 8) return hash * load<u32>(UNDO_ZEROS + (8 - length) * 4);
    at += 8;
    length -= 8;
  }
}

function extendByFour(hash: u32, bytes: u32): u32 {
  hash = (hash ^ (bytes & 0xff)) * FNV_PRIME;
  hash = (hash ^ ((bytes >>> 8) & 0xff)) * FNV_PRIME;
  hash = (hash ^ ((bytes >>> 16) & 0xff)) * FNV_PRIME;
  return (hash ^ (bytes >>> 24)) * FNV_PRIME;
}

/** A bit for each of 64 bytes that is a space. */
function spacesIn(block: usize): u64 {
  let spaces: u64 = 0;
  for (let at: u32 = 0; at < 64; at += 16)
    spaces |= (<u64>i8x16.bitmask(i8x16.eq(v128.load(block + at), i8x16.splat(SPACE)))) << at;
  return spaces;
}

/** Counts the first `limit` words, each of which ends with a space. */
export function countWords(fieldTag: u32, start: u32, end: u32, limit: u32): void {
  openField(fieldTag, min(8 * limit, end - start));
  for (let block = start; block < end; block += 64) {
    for (let spaces = spacesIn(spelling + block); spaces != 0; spaces &= spaces - 1) {
      const space = block + <u32>ctz(spaces);
      if (space >= end || limit-- == 0) return;
      inline.always(count(inline.always(hashOfWord(spelling + start, space - start)), start, space));
      start = space + 1;
    }
  }
}

const startsCharacter = (at: u32): bool => (speltAt(at) & 0xc0) != 0x80;

/** Counts every run of `shortest` to `longest` characters, hashed as a word is. */
export function countCharacters(fieldTag: u32, start: u32, end: u32, shortest: u32, longest: u32): void {
  openField(fieldTag, 8 * (end - start) * (longest - shortest + 1));
  for (; start < end; start++) {
    if (!startsCharacter(start)) continue;
    let hash = FNV_BASIS;
    let characters: u32 = 0;
    for (let at = start; at < end && characters < longest;) {
      const byte = speltAt(at++);
      hash = (hash ^ select(ZERO, byte, byte - ZERO < 10)) * FNV_PRIME;
      if ((at == end || startsCharacter(at)) && ++characters >= shortest) inline.always(count(hash, start, at));
    }
  }
}
