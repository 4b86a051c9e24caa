/** Splits UTF-16 text into folded words. */
import { hashOf, hashOfLanes } from './hashing';
import { firstLanes, lowered, wordLanes } from './lanes';
import { isHighSurrogate, isLowSurrogate, narrow, pointOf, writeWide } from './utf8';

/** A code unit's folded form, or else `SEPARATOR` or `IGNORED`. */
declare function fold(unit: u32): u32;

export const SEPARATOR: u32 = 1;
export const IGNORED: u32 = 2;
const SPACE: u8 = 0x20;
const STOP_SLOTS: u32 = 4096;
const BLOCK_UNITS: u32 = 64;

/** What `fold` has said of each unit, or 0. */
const folds = memory.data(65536 * 2, 16);
const stopWords = memory.data((STOP_SLOTS + 1) * 4, 16);

/** A stop word lies in one of two slots, so that it is found without a branch. */
function isStopWord(hash: u32): u32 {
  const slot = stopWords + (hash & (STOP_SLOTS - 1)) * 4;
  return (<u32>(load<u32>(slot) == hash)) | (<u32>(load<u32>(slot, 4) == hash));
}

function foldedAt(text: usize): u32 {
  const entry = folds + <u32>load<u16>(text) * 2;
  if (load<u16>(entry) == 0) store<u16>(entry, fold(load<u16>(text)));
  return load<u16>(entry);
}

/** Han characters, kana, and the high surrogates of the ideographic planes: scripts written without spaces. */
function isIdeograph(unit: u32): bool {
  return unit - 0x3040 < 0xa000 - 0x3040 || unit - 0xd840 < 0x80;
}

let foldedSize: u32 = 0;

/** Folds the word at `text`, in any script, into `foldedSize` bytes at `start`. Returns where in the text it ends. */
function foldWord(text: usize, start: usize, splitIdeographs: bool): usize {
  let out = start;
  let inIdeographs = false;
  for (; ; text += 2) {
    let point = inline.always(foldedAt(text));
    if (point == IGNORED && out > start) continue;
    if (point <= IGNORED) break;
    const ideograph = isIdeograph(point);
    if (out > start && (ideograph != inIdeographs || (ideograph && splitIdeographs))) break;
    inIdeographs = ideograph;
    if (isHighSurrogate(point)) {
      if (!isLowSurrogate(load<u16>(text, 2))) break;
      point = pointOf(point, load<u16>((text += 2)));
    }
    if (point < 0x80) store<u8>(out++, point);
    else out = inline.always(writeWide(out, point));
  }
  foldedSize = <u32>(out - start);
  return text;
}

/** A bit for each of a block's units that may be part of a word: ASCII letters and digits, and all outside ASCII. */
function runsIn(block: usize): u64 {
  let runs: u64 = 0;
  for (let unit: u32 = 0; unit < BLOCK_UNITS; unit += 16) {
    const bytes = inline.always(narrow(block + 2 * unit));
    runs |= (<u64>i8x16.bitmask(v128.or(inline.always(wordLanes(bytes)), bytes))) << unit;
  }
  return runs;
}

const endsRun = (at: usize): bool => load<u16>(at) < 0x80 && inline.always(foldedAt(at)) == SEPARATOR;

/**
 * Writes each word to `spelling` as UTF-8 with a space after it, and its hash (never 0) to `hashes`. To `places` go three offsets
 * a word: the end of its spelling, and its start and end in the text. Returns the number of words. The text must end
 * with a space. Up to 128 bytes are read past it, and 32 written past the spelling.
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
  let count: u32 = 0;
  let spelt: u32 = 0;
  let carry: u64 = 0;
  // The starts of a block's runs are all found first, so that no word waits for the one before it.
  for (let block: u32 = 0; block < length; block += BLOCK_UNITS) {
    const runs = runsIn(text + 2 * block) & (u64.MAX_VALUE >>> (BLOCK_UNITS - min(length - block, BLOCK_UNITS)));
    for (let starts = runs & ~((runs << 1) | carry); starts != 0; starts &= starts - 1) {
      let from = block + <u32>ctz(starts);
      const bytes = inline.always(narrow(text + 2 * from));
      let size = <u32>ctz(~i8x16.bitmask(inline.always(wordLanes(bytes))));
      let to = from + size;
      // Most runs are one word of a few ASCII letters and digits, which are folded all at once.
      const isPlain = size < 16 && load<u16>(text + 2 * to) < 0x80;
      do {
        let wideHash: u64;
        if (isPlain) {
          const word = inline.always(firstLanes(inline.always(lowered(bytes)), size));
          v128.store(spelling + spelt, word);
          wideHash = inline.always(hashOfLanes(word));
        } else {
          to = (<u32>(foldWord(text + 2 * from, spelling + spelt, splitIdeographs) - text)) >>> 1;
          size = foldedSize;
          if (size == 0) {
            from = max(to, from + 1);
            continue;
          }
          wideHash = hashOf(spelling + spelt, size);
        }
        // A stop word is written like any other, and then written over.
        const hash = max(<u32>(wideHash >>> 32), 1);
        const kept = (inline.always(isStopWord(hash)) & (<u32>dropStopWords)) ^ 1;
        store<u8>(spelling + spelt + size, SPACE);
        spelt += (size + 1) & -kept;
        store<u32>(hashes + count * 4, hash);
        store<u32>(places + count * 12, spelt);
        store<u32>(places + count * 12, from, 4);
        store<u32>(places + count * 12, to, 8);
        count += kept;
        from = to;
      } while (!isPlain && !endsRun(text + 2 * from));
    }
    carry = runs >>> (BLOCK_UNITS - 1);
  }
  return count;
}

/** What `scanInPlace` wrote, with `scan`. */
export let spellingFound: usize = 0;
export let hashesFound: usize = 0;
export let bytesFound: u32 = 0;

/** Scans into the memory that follows the text, of which it takes 22 bytes a unit. */
export function scanInPlace(text: usize, length: u32, splitIdeographs: bool, dropStopWords: bool): u32 {
  const room = 4 * (length + 16);
  spellingFound = text + room;
  hashesFound = spellingFound + room;
  const places = hashesFound + room;
  const count = scan(text, length, spellingFound, hashesFound, places, splitIdeographs, dropStopWords);
  bytesFound = count == 0 ? 0 : load<u32>(places + (count - 1) * 12);
  return count;
}

export function addStopWords(text: usize, length: u32): void {
  for (let word: u32 = 0, count = scanInPlace(text, length, false, false); word < count; word++) {
    const hash = load<u32>(hashesFound + word * 4);
    const slot = stopWords + (hash & (STOP_SLOTS - 1)) * 4;
    if (load<u32>(slot) != 0 && load<u32>(slot, 4) != 0) unreachable();
    store<u32>(load<u32>(slot) == 0 ? slot : slot + 4, hash);
  }
}
