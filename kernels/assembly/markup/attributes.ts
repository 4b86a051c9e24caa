/** What the tag being read says of its element. */
import { FNV_BASIS, FNV_PRIME, hashOf, slotOf } from '../text/hashing';
import { byteAt, find, isLetter, skipSpace, SPACE } from './bytes';
import { LEXICON_SLOTS, MODIFIER, Use, WORDS_KEPT } from './shared';

const WORD_SLOTS: u32 = 2048;
const SHORTEST_PART: u32 = 4;
const LONGEST_NAME: u32 = 256;
const MOST_SPAN: u32 = 100;
const marksOfWords = memory.data(WORD_SLOTS * 8, 8);
/** Classes recur, within a page and a site. A slot has a hash of one, its marks, and the hashes of its words. */
const known = memory.data(2048 * 32, 32);

/** A signed byte for each hash of a word in a class or an id. */
export const nameLexicon = memory.data(LEXICON_SLOTS);

export let marks: u32 = 0;
export const words = memory.data(32, 16);
export let concealed = false;
export let hasHref = false;
export let columns: u32 = 1;
export let rows: u32 = 1;

export function defineWord(at: usize, length: u32, wordMarks: u32): void {
  let hash = FNV_BASIS;
  for (let index: u32 = 0; index < length; index++) hash = (hash ^ byteAt(at + index)) * FNV_PRIME;
  const slot = slotOf(marksOfWords, WORD_SLOTS, 8, hash);
  store<u32>(slot, hash);
  store<u32>(slot, load<u32>(slot, 4) | wordMarks, 4);
}

function marksOf(hash: u32): u32 {
  return load<u32>(slotOf(marksOfWords, WORD_SLOTS, 8, hash), 4);
}

/** A hash as a slot of a lexicon. Zero ends a list of them. */
export function slotOfWord(hash: u32): u32 {
  return max(1, (hash ^ (hash >>> 16)) & (LEXICON_SLOTS - 1));
}

/** Words are runs of letters, or the humps of camelCase. One that is not known may be made of some that are. */
function readWords(at: usize, end: usize, slot: usize): void {
  let all: u32 = 0;
  let count = 0;
  v128.store(slot, i32x4.splat(0), 16);
  while (at < end) {
    if (!isLetter(byteAt(at))) {
      at++;
      continue;
    }
    let whole = FNV_BASIS;
    let part = FNV_BASIS;
    let partFrom = at;
    let ofParts: u32 = 0;
    do {
      const letter = byteAt(at++) | 0x20;
      whole = (whole ^ letter) * FNV_PRIME;
      part = (part ^ letter) * FNV_PRIME;
      const found = at - partFrom >= SHORTEST_PART ? marksOf(part) : 0;
      if (found && found != MODIFIER) {
        ofParts |= found;
        part = FNV_BASIS;
        partFrom = at;
      }
    } while (at < end && isLetter(byteAt(at)) && (byteAt(at) >= 0x61 || byteAt(at - 1) < 0x61));
    const found = marksOf(whole);
    if (count < WORDS_KEPT) store<u16>(slot + 2 * count++, slotOfWord(whole), 16);
    if (found == MODIFIER) at = find(SPACE, at, end);
    else all |= found ? found : ofParts;
  }
  store<u32>(slot, all, 8);
}

function noteName(from: usize, to: usize, wordsAt: usize): void {
  const length = min(<u32>(to - from), LONGEST_NAME);
  if (length == 0) return;
  const hash = hashOf(from, length);
  const slot = known + <usize>(hash >>> 53) * 32;
  if (load<u64>(slot) != hash) {
    store<u64>(slot, hash);
    readWords(from, from + length, slot);
  }
  marks |= load<u32>(slot, 8);
  v128.store(wordsAt, v128.load(slot, 16));
}

function hides(at: usize, end: usize): bool {
  for (at = find(0x3a, at, end); at < end; at = find(0x3a, at + 1, end)) {
    const property = load<u32>(at - 4) | 0x20202020;
    const value = load<u32>(skipSpace(at + 1, end)) | 0x20202020;
    // "(dis)play: none" and "(visibi)lity: hidd(en)".
    if ((property == 0x79616c70 && value == 0x656e6f6e) || (property == 0x7974696c && value == 0x64646968)) return true;
  }
  return false;
}

function spanOf(at: usize, end: usize): u32 {
  let span: u32 = 0;
  for (; at < end && byteAt(at) - 0x30 < 10; at++) span = min(MOST_SPAN, span * 10 + byteAt(at) - 0x30);
  return max(1, span);
}

export function noteTag(tagMarks: u32): void {
  marks = tagMarks;
  v128.store(words, i32x4.splat(0));
  v128.store(words, i32x4.splat(0), 16);
  concealed = hasHref = false;
  columns = rows = 1;
}

export function noteAttribute(use: i32, from: usize, to: usize): void {
  if (use == Use.Class) noteName(from, to, words);
  else if (use == Use.Id) noteName(from, to, words + 16);
  else if (use == Use.Href) hasHref = true;
  else if (use == Use.Columns) columns = spanOf(from, to);
  else if (use == Use.Rows) rows = spanOf(from, to);
  else if (use == Use.Hidden || hides(from, to)) concealed = true;
}
