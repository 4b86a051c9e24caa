// Splits UTF-16 text into folded words. page/words.ts fills the tables, and lays out all the other memory.
import { hashOf, slotOf } from './text/hashing';
import { canStem, stem, stemmed } from './text/stem';

/** Asks for the 256 entries of `folds` that start at `first`. */
declare function loadFolds(first: u32): void;

const UNKNOWN: u16 = 0;
/** Below this is 1, for a separator. */
const IGNORED: u32 = 2;
const SPACE: u8 = 0x20;
const STOP_SLOTS: u32 = 4096;

/** For each UTF-16 code unit, its folded form or a mark: unknown, separator or ignored. */
export const folds = memory.data(65536 * 2, 16);
const stopWords = memory.data((STOP_SLOTS + 1) * 4, 16);
export const heapBase = __heap_base;

/** A stop word lies in one of two slots, so that it is found without a branch. */
export function addStopWord(hash: u32): void {
  const slot = stopWords + (hash & (STOP_SLOTS - 1)) * 4;
  if (load<u32>(slot) != 0 && load<u32>(slot, 4) != 0) unreachable();
  store<u32>(load<u32>(slot) == 0 ? slot : slot + 4, hash);
}

/** Han characters, kana, and the high surrogates of the ideographic planes: scripts written without spaces. */
function isIdeograph(unit: u32): bool {
  return unit - 0x3040 < 0xa000 - 0x3040 || unit - 0xd840 < 0x80;
}

/** Writes a code point of 0x80 or more as UTF-8, and returns where it ends. */
function writeWide(at: usize, point: u32): usize {
  const tail: u32 = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  store<u8>(at, (0xff80 >>> tail) | (point >>> (6 * tail)));
  for (let byte: u32 = 1; byte <= tail; byte++) store<u8>(at + byte, 0x80 | ((point >>> (6 * (tail - byte))) & 0x3f));
  return at + tail + 1;
}

let foldedSize: u32 = 0;

/** Folds the word at `text`, in any script, into `foldedSize` bytes at `start`. Returns where in the text it ends. */
function foldWord(text: usize, start: usize, splitIdeographs: bool): usize {
  let out = start;
  let inIdeographs = false;
  for (; ; text += 2) {
    const unit = <u32>load<u16>(text);
    if (load<u16>(folds + unit * 2) == UNKNOWN) loadFolds(unit & 0xff00);
    let point = <u32>load<u16>(folds + unit * 2);
    if (point == IGNORED && out > start) continue;
    if (point <= IGNORED) break;
    const ideograph = isIdeograph(point);
    if (out > start && (ideograph != inIdeographs || (ideograph && splitIdeographs))) break;
    inIdeographs = ideograph;
    if (point - 0xd800 < 0x400) {
      const low = <u32>load<u16>(text, 2) - 0xdc00;
      if (low >= 0x400) break;
      point = 0x10000 + ((point - 0xd800) << 10) + low;
      text += 2;
    }
    if (point < 0x80) store<u8>(out++, point);
    else out = writeWide(out, point);
  }
  foldedSize = <u32>(out - start);
  return text;
}

/**
 * Writes each word to `spelling` as UTF-8 with a space after it, and its hash (never 0) to `hashes`. To `places` go three offsets
 * a word: the end of its spelling, and its start and end in the text. Returns the number of words. The text must end
 * with a space. Up to 32 bytes are read past it, and written past the spelling.
 */
export function scan(
  text: usize,
  length: u32,
  spelling: usize,
  hashes: usize,
  places: usize,
  splitIdeographs: bool,
  dropStopWords: bool,
): u32 {
  const first = text;
  const last = text + length * 2;
  let count: u32 = 0;
  let out = spelling;
  while (text < last) {
    // Most words are a few ASCII letters and digits, and are folded all at once.
    const units = i8x16.narrow_i16x8_u(v128.load(text), v128.load(text, 16));
    const lower = v128.or(units, i8x16.splat(0x20));
    const letters = i8x16.lt_u(i8x16.sub(lower, i8x16.splat(0x61)), i8x16.splat(26));
    const digits = i8x16.lt_u(i8x16.sub(units, i8x16.splat(0x30)), i8x16.splat(10));
    let size = <u32>ctz(~i8x16.bitmask(v128.or(letters, digits)));
    const from = text;
    let to = text + size * 2;
    if (size < 16 && load<u16>(to) < 0x80) {
      v128.store(out, lower);
      text = to + 2;
    } else {
      to = foldWord(text, out, splitIdeographs);
      size = foldedSize;
      text = max(to, text + 2);
    }
    if (size == 0) continue;

    // A stop word is written like any other, and then written over.
    const hash = max(<u32>(inline.always(hashOf(out, size)) >>> 32), 1);
    const slot = stopWords + (hash & (STOP_SLOTS - 1)) * 4;
    const kept = <u32>(
      !((<u32>dropStopWords) & ((<u32>(load<u32>(slot) == hash)) | (<u32>(load<u32>(slot, 4) == hash))))
    );
    store<u8>(out + size, SPACE);
    out += (size + 1) * kept;
    store<u32>(hashes + count * 4, hash);
    store<u32>(places + count * 12, out - spelling);
    store<u32>(places + count * 12, (from - first) >>> 1, 4);
    store<u32>(places + count * 12, (to - first) >>> 1, 8);
    count += kept;
  }
  return count;
}

/**
 * Counts each distinct hash, and writes that count to `counts` at the place of its first occurrence, and 0 at the
 * others. `table` is scratch space for `slots` pairs, a power of two above `length`.
 */
export function tally(hashes: usize, length: u32, counts: usize, table: usize, slots: u32): void {
  memory.fill(table, 0, slots * 8);
  memory.fill(counts, 0, length * 4);
  for (let word: u32 = 0; word < length; word++) {
    const hash = load<u32>(hashes + word * 4);
    const slot = inline.always(slotOf(table, slots, 8, hash));
    if (load<u32>(slot) == 0) {
      store<u32>(slot, hash);
      store<u32>(slot, counts + word * 4, 4);
    }
    const counter = load<u32>(slot, 4);
    store<u32>(counter, load<u32>(counter) + 1);
  }
}

/** Writes seven bytes for each word that `scan` gave: 42 bits of its stem's hash, in bytes from 0x80, and a space. */
export function encodeTerms(spelling: usize, places: usize, count: u32, out: usize): void {
  let start: u32 = 0;
  for (let word: u32 = 0; word < count; word++) {
    const end = load<u32>(places + word * 12);
    const length = end - start - 1;
    const hash = canStem(length) ? hashOf(stemmed, stem(spelling + start, length)) : hashOf(spelling + start, length);
    store<u64>(out + word * 7, (hash >>> 16) | 0x808080808080);
    store<u8>(out + word * 7, SPACE, 6);
    start = end;
  }
}

/** Writes to `best` the places of the `most` highest counts, highest first, and returns how many there are. */
export function rank(counts: usize, length: u32, best: usize, most: u32): u32 {
  let kept: u32 = 0;
  let least: u32 = 0;
  for (let word: u32 = 0; word < length; word++) {
    const count = load<u32>(counts + word * 4);
    if (count <= least) continue;
    kept = min(kept + 1, most);
    let place = best + (kept - 1) * 4;
    for (; place > best && load<u32>(counts + load<u32>(place - 4) * 4) < count; place -= 4)
      store<u32>(place, load<u32>(place - 4));
    store<u32>(place, word);
    if (kept == most) least = load<u32>(counts + load<u32>(best + (most - 1) * 4) * 4);
  }
  return kept;
}
