// Counts the terms of a page's fields. learn/features/terms.ts writes the UTF-8 that they are cut from to `spelling`.

const SPACE: u32 = 0x20;
const ZERO: u32 = 0x30;
const FNV_BASIS: u32 = 0x811c9dc5;
const FNV_PRIME: u32 = 0x01000193;
const GOLDEN: u32 = 0x9e3779b1;
const MAX_TERMS: u32 = 0xffff;
const MAX_SLOTS: u32 = 0x20000;

export const SPELLING_BYTES: u32 = 0x40000;
/** The top bits of a term are its tag, which names its field and its vocabulary. */
const TAG_BITS: u32 = 5;

export const spelling = memory.data(SPELLING_BYTES, 16);
export const terms = memory.data(MAX_TERMS * 4, 16);
export const counts = memory.data(MAX_TERMS * 2, 16);
/** Where in `spelling` each term first occurs: a start and an end. */
export const spans = memory.data(MAX_TERMS * 8, 16);
/** An open-addressed table of the current field's terms: each slot holds a position in `terms`, plus one. */
const seen = memory.data(MAX_SLOTS * 2, 16);

let length: u32 = 0;
let slots: u32 = 0;
let tag: u32 = 0;

export function clear(): void {
  length = 0;
}

export function size(): u32 {
  return length;
}

function openField(fieldTag: u32, mostTerms: u32): void {
  tag = fieldTag << (32 - TAG_BITS);
  slots = min(MAX_SLOTS, 2 << (32 - clz(mostTerms)));
  memory.fill(seen, 0, slots * 2);
}

function count(hash: u32, start: u32, end: u32): void {
  const term = tag | ((hash * GOLDEN) >>> TAG_BITS);
  let slot = term & (slots - 1);
  for (let held = <u32>load<u16>(seen + slot * 2); held != 0; held = load<u16>(seen + slot * 2)) {
    if (load<u32>(terms + (held - 1) * 4) == term) {
      const counter = counts + (held - 1) * 2;
      store<u16>(counter, min(<u32>load<u16>(counter) + 1, 0xffff));
      return;
    }
    slot = (slot + 1) & (slots - 1);
  }
  if (length == MAX_TERMS) return;
  store<u32>(terms + length * 4, term);
  store<u16>(counts + length * 2, 1);
  store<u32>(spans + length * 8, start);
  store<u32>(spans + length * 8, end, 4);
  store<u16>(seen + slot * 2, ++length);
}

/** FNV-1a, with every digit read as 0: "CS 415" and "CS 537" say the same about a page. */
function extend(hash: u32, byte: u32): u32 {
  return (hash ^ select(ZERO, byte, byte - ZERO < 10)) * FNV_PRIME;
}

/** Counts the first `limit` words, each of which ends with a space. */
export function countWords(fieldTag: u32, start: u32, end: u32, limit: u32): void {
  openField(fieldTag, min(limit, (end - start) / 2));
  for (let word: u32 = 0; word < limit && start < end; word++) {
    let hash = FNV_BASIS;
    let at = start;
    for (let byte = <u32>load<u8>(spelling + at); byte != SPACE; byte = load<u8>(spelling + ++at)) {
      hash = extend(hash, byte);
    }
    count(hash, start, at);
    start = at + 1;
  }
}

function startsCharacter(at: u32): bool {
  return (load<u8>(spelling + at) & 0xc0) != 0x80;
}

/** Counts every run of `shortest` to `longest` characters. */
export function countCharacters(fieldTag: u32, start: u32, end: u32, shortest: u32, longest: u32): void {
  openField(fieldTag, (end - start) * (longest - shortest + 1));
  for (; start < end; start++) {
    if (!startsCharacter(start)) continue;
    let hash = FNV_BASIS;
    let characters: u32 = 0;
    for (let at = start; at < end && characters < longest;) {
      hash = extend(hash, load<u8>(spelling + at++));
      if ((at == end || startsCharacter(at)) && ++characters >= shortest) count(hash, start, at);
    }
  }
}
