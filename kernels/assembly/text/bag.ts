/** Counts the terms of a page's fields. Model files hold terms, so how they are hashed never changes. */
import { FNV_BASIS, FNV_PRIME } from './hashing';
import { digitLanes, firstLanes } from './lanes';
import { findSpaces } from './scan';
import { clearSpelling, MOST_BYTES, spelling, speltAt } from './spelling';

const ZERO: u32 = 0x30;
const GOLDEN: u32 = 0x9e3779b1;
const MAX_TERMS: u32 = 0xffff;
const MAX_FOUND: u32 = MOST_BYTES;
const MAX_SLOTS: u32 = 0x20000;
/** The top bits of a term are its tag, which names its field and its vocabulary. */
const TAG_BITS: u32 = 5;

export const terms = memory.data((MAX_TERMS + 1) * 4, 16);
export const counts = memory.data((MAX_TERMS + 1) * 2, 16);
/** Where in `spelling` each term first occurs: a start and an end. */
export const spans = memory.data((MAX_TERMS + 1) * 8, 16);
/** An open-addressed table of positions in `terms`, plus `origin`. Those of earlier fields count as empty slots. */
const seen = memory.data(MAX_SLOTS * 4, 16);

/** A field's terms as they occur, before they are counted: their hashes, starts and ends. */
const hashes = memory.data(MAX_FOUND * 4, 16);
const starts = memory.data(MAX_FOUND * 4, 16);
const ends = memory.data((MAX_FOUND + 8) * 4, 16);

let origin: u32 = 1;
let length: u32 = 0;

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

/** Each term is written as if it were new, and written over if it is not: a branch would be mispredicted at every other. */
function count(fieldTag: u32, found: u32): void {
  const tag = fieldTag << (32 - TAG_BITS);
  const mask = min(MAX_SLOTS, 8 << (32 - clz(found))) - 1;
  const first = length;
  const base = origin + first;
  let next = first;
  for (let at: u32 = 0; at < found * 4; at += 4) {
    const term = tag | ((load<u32>(hashes + at) * GOLDEN) >>> TAG_BITS);
    store<u32>(terms + next * 4, term);
    store<u16>(counts + next * 2, 0);
    store<u32>(spans + next * 8, load<u32>(starts + at));
    store<u32>(spans + next * 8, load<u32>(ends + at), 4);
    let slot = term & mask;
    let position = min(load<u32>(seen + slot * 4) - base, next - first);
    while (load<u32>(terms + (first + position) * 4) != term)
      position = min(load<u32>(seen + (slot = (slot + 1) & mask) * 4) - base, next - first);
    store<u32>(seen + slot * 4, base + position);
    const counter = counts + (first + position) * 2;
    store<u16>(counter, min(<u32>load<u16>(counter) + 1, 0xffff));
    next = min(next + <u32>(first + position == next), MAX_TERMS);
  }
  length = next;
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

/** Counts the first `limit` words, each of which ends with a space. */
export function countWords(fieldTag: u32, start: u32, end: u32, limit: u32): void {
  const found = min(limit, findSpaces(spelling + start, end - start, ends));
  for (let at: u32 = 0, from = start; at < found * 4; at += 4) {
    const to = start + load<u32>(ends + at);
    store<u32>(hashes + at, inline.always(hashOfWord(spelling + from, to - from)));
    store<u32>(starts + at, from);
    store<u32>(ends + at, to);
    from = to + 1;
  }
  count(fieldTag, found);
}

function startsCharacter(at: u32): bool {
  return (speltAt(at) & 0xc0) != 0x80;
}

/** Counts every run of `shortest` to `longest` characters, hashed as a word is. */
export function countCharacters(fieldTag: u32, start: u32, end: u32, shortest: u32, longest: u32): void {
  let found: u32 = 0;
  for (; start < end && found + longest <= MAX_FOUND; start++) {
    if (!startsCharacter(start)) continue;
    let hash = FNV_BASIS;
    let characters: u32 = 0;
    for (let at = start; at < end && characters < longest;) {
      const byte = speltAt(at++);
      hash = (hash ^ select(ZERO, byte, byte - ZERO < 10)) * FNV_PRIME;
      if ((at < end && !startsCharacter(at)) || ++characters < shortest) continue;
      store<u32>(hashes + found * 4, hash);
      store<u32>(starts + found * 4, start);
      store<u32>(ends + found++ * 4, at);
    }
  }
  count(fieldTag, found);
}
