/** Splits UTF-16 text into folded words, and hashes them. */
import { hashOf } from './hashing';
import { spell, spellWithSpans } from './spell';

const SPACE: i8 = 0x20;
const STOP_SLOTS: u32 = 4096;
const PLACE_BYTES: u32 = 12;

/** A stop word lies in one of two slots, so that it is found without a branch. */
const stopWords = memory.data((STOP_SLOTS + 1) * 4, 16);

function stopSlotOf(hash: u32): usize {
  return stopWords + (hash & (STOP_SLOTS - 1)) * 4;
}

function putEnd(ends: usize, block: u32, spaces: u64): u64 {
  store<u32>(ends, block + <u32>ctz(spaces));
  return spaces & (spaces - 1);
}

function spacesIn(at: usize): u64 {
  return <u64>i8x16.bitmask(i8x16.eq(v128.load(at), i8x16.splat(SPACE)));
}

/** Writes the offset of each space in some bytes to `ends`, and gives their number. Up to seven more are written. */
export function findSpaces(bytes: usize, length: u32, ends: usize): u32 {
  let count: u32 = 0;
  for (let block: u32 = 0; block < length; block += 32) {
    let spaces = inline.always(spacesIn(bytes + block)) | (inline.always(spacesIn(bytes + block + 16)) << 16);
    spaces &= ((<u64>1) << min(length - block, 32)) - 1;
    let to = ends + count * 4;
    count += <u32>popcnt(spaces);
    // Eight are written however many there are, since the end of a loop over each could not be guessed.
    do {
      spaces = putEnd(to + 12, block, putEnd(to + 8, block, putEnd(to + 4, block, putEnd(to, block, spaces))));
      spaces = putEnd(to + 28, block, putEnd(to + 24, block, putEnd(to + 20, block, putEnd(to + 16, block, spaces))));
      to += 32;
    } while (spaces != 0);
  }
  return count;
}

function hashWords(words: usize, count: u32, ends: usize, hashes: usize): void {
  for (let word: u32 = 0, start: u32 = 0; word < count; word++) {
    const end = load<u32>(ends + word * 4);
    store<u32>(hashes + word * 4, max(<u32>(inline.always(hashOf(words + start, end - start)) >>> 32), 1));
    start = end + 1;
  }
}

/** A stop word is written like any other, and then written over. */
function keep(words: usize, count: u32, ends: usize, spelling: usize, hashes: usize, places: usize, drop: bool): u32 {
  let kept: u32 = 0;
  for (let word: u32 = 0, start: u32 = 0, spelt: u32 = 0; word < count; word++) {
    const size = load<u32>(ends + word * 4) + 1 - start;
    const hash = load<u32>(hashes + word * 4);
    const slot = stopSlotOf(hash);
    const isKept = (((<u32>(load<u32>(slot) == hash)) | (<u32>(load<u32>(slot, 4) == hash))) & (<u32>drop)) ^ 1;
    v128.store(spelling + spelt, v128.load(words + start));
    for (let at: u32 = 16; at < size; at += 16) v128.store(spelling + spelt + at, v128.load(words + start + at));
    spelt += size & -isKept;
    store<u32>(hashes + kept * 4, hash);
    store<u32>(places + kept * PLACE_BYTES, spelt);
    store<u64>(places + kept * PLACE_BYTES, load<u64>(places + word * PLACE_BYTES, 4), 4);
    kept += isKept;
    start += size;
  }
  return kept;
}

/**
 * Writes each word to `spelling` as UTF-8 with a space after it, and its hash (never 0) to `hashes`. To `places` go three
 * offsets a word: the end of its spelling and, only `withSpans`, its start and end in the text. Returns the number of words.
 * The text must end with a space. `places` has room for 20 bytes a unit, and 256 more.
 */
export function scan(
  text: usize,
  length: u32,
  spelling: usize,
  hashes: usize,
  places: usize,
  splitIdeographs: bool,
  dropStopWords: bool,
  withSpans: bool,
): u32 {
  const ends = places + length * PLACE_BYTES;
  const words = ends + length * 4 + 64;
  const bytes = withSpans
    ? spellWithSpans(text, length, words, splitIdeographs, places + 4, PLACE_BYTES)
    : spell(text, length, words, splitIdeographs);
  const count = findSpaces(words, bytes, ends);
  hashWords(words, count, ends, hashes);
  return keep(words, count, ends, spelling, hashes, places, dropStopWords);
}

/** What `scanInPlace` wrote. */
export let spellingFound: usize = 0;
export let hashesFound: usize = 0;
export let bytesFound: u32 = 0;

/** Scans into the memory that follows the text. */
export function scanInPlace(text: usize, length: u32, splitIdeographs: bool, dropStopWords: bool): u32 {
  const room = 4 * (length + 16);
  spellingFound = text + room;
  hashesFound = spellingFound + room;
  const places = hashesFound + room;
  const count = scan(text, length, spellingFound, hashesFound, places, splitIdeographs, dropStopWords, false);
  bytesFound = count == 0 ? 0 : load<u32>(places + (count - 1) * PLACE_BYTES);
  return count;
}

export function addStopWords(text: usize, length: u32): void {
  for (let word: u32 = 0, count = scanInPlace(text, length, false, false); word < count; word++) {
    const hash = load<u32>(hashesFound + word * 4);
    const slot = stopSlotOf(hash);
    if (load<u32>(slot) != 0 && load<u32>(slot, 4) != 0) unreachable();
    store<u32>(load<u32>(slot) == 0 ? slot : slot + 4, hash);
  }
}
