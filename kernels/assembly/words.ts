// Splits UTF-16 text into folded words. page/words.ts fills the tables, and lays out all the other memory.
import { FNV_BASIS, FNV_PRIME, slotOf } from './text/hashing';

/** Asks for the 256 entries of `folds` that start at `first`. */
declare function loadFolds(first: u32): void;

const UNKNOWN: u32 = 0;
const SEPARATOR: u32 = 1;
const IGNORED: u32 = 2;
const SPACE: u8 = 0x20;
const STOP_SLOTS: u32 = 4096;

/** For each UTF-16 code unit, its folded form or one of the three constants above. */
export const folds = memory.data(65536 * 2, 16);
const stopWords = memory.data(STOP_SLOTS * 4, 16);
export const heapBase = __heap_base;

export function addStopWord(hash: u32): void {
  store<u32>(slotOf(stopWords, STOP_SLOTS, 4, hash), hash);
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

/**
 * Writes each word to `spelling` as UTF-8 with a space after it, and its FNV-1a hash (never 0) to `hashes`. To `places`
 * go three offsets a word: the end of its spelling, and its start and end in the text. Returns the number of words.
 * The text must end with a separator.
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
  let from = text;
  let count: u32 = 0;
  let start = spelling;
  let out = spelling;
  let hash = FNV_BASIS;
  let inIdeographs = false;
  while (text < last) {
    const unit = <u32>load<u16>(text);
    let point = <u32>load<u16>(folds + unit * 2);
    text += 2;
    if (point - 0x20 < 0x60 && !inIdeographs) {
      store<u8>(out++, point);
      hash = (hash ^ point) * FNV_PRIME;
      continue;
    }
    if (point != SEPARATOR) {
      if (point == IGNORED) continue;
      if (point == UNKNOWN) {
        loadFolds(unit & 0xff00);
        text -= 2;
        continue;
      }
      const ideograph = isIdeograph(point);
      if (out == start || (ideograph == inIdeographs && !(ideograph && splitIdeographs))) {
        if (point - 0xd800 < 0x400) {
          const low = <u32>load<u16>(text) - 0xdc00;
          if (low >= 0x400) continue;
          point = 0x10000 + ((point - 0xd800) << 10) + low;
          text += 2;
        }
        inIdeographs = ideograph;
        out = writeWide(out, point);
        hash = (hash ^ point) * FNV_PRIME;
        continue;
      }
      // This character ends a word and starts the next: it is read again.
      text -= 2;
    }
    if (out == start) {
      from = text;
      continue;
    }
    hash = max(hash, 1);
    if (dropStopWords && load<u32>(inline.always(slotOf(stopWords, STOP_SLOTS, 4, hash))) != 0) {
      out = start;
    } else {
      store<u8>(out++, SPACE);
      store<u32>(hashes + count * 4, hash);
      store<u32>(places + count * 12, out - spelling);
      store<u32>(places + count * 12, (from - first) >>> 1, 4);
      store<u32>(places + count * 12, ((text - first) >>> 1) - <u32>(point == SEPARATOR), 8);
      count++;
      start = out;
    }
    from = text;
    hash = FNV_BASIS;
    inIdeographs = false;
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
