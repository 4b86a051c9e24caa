// Makes a text's fingerprint. page/fingerprint.ts lays out the memory. Indexes hold the result, so a change here needs
// a new index format.
import { slotOf } from './text/hashing';
import { digestFigures, mix } from './text/figures';

const EMPTY: u32 = 0xffffffff;
const KEY_LETTERS: u32 = 8;
const MAX_BINS: u32 = 512;

const least = memory.data(MAX_BINS * 4, 16);
export const heapBase = __heap_base;

const binOf = (hash: u64, bins: u32): usize => least + <u32>(((hash >>> 32) * bins) >>> 32) * 4;

/**
 * MinHash by one permutation: each element falls in one bin, which keeps its least. A term's nth occurrence is an
 * element of its own, so two texts agree in a bin with the chance Σ min(counts) / Σ max(counts).
 */
function fillBins(terms: usize, length: u32, table: usize, slots: u32, bins: u32): void {
  memory.fill(table, 0, slots * 8);
  memory.fill(least, 0xff, bins * 4);
  for (let at: u32 = 0; at < length; at++) {
    const term = load<u32>(terms + at * 4);
    const slot = inline.always(slotOf(table, slots, 8, term));
    const nth = load<u32>(slot, 4) + 1;
    store<u32>(slot, term);
    store<u32>(slot, nth, 4);
    const hash = inline.always(mix(((<u64>nth) << 32) | term));
    const bin = inline.always(binOf(hash, bins));
    store<u32>(bin, min(load<u32>(bin), (<u32>hash) >>> 1));
  }
}

/** An empty bin borrows from the first full one in a random order of its own, which is the same for every text. */
function valueOf(bin: u32, bins: u32): u32 {
  let value = load<u32>(least + bin * 4);
  for (let attempt: u64 = (<u64>bin) << 32; value == EMPTY; attempt++)
    value = load<u32>(inline.always(binOf(inline.always(mix(attempt + 1)), bins)));
  return value;
}

/**
 * Writes to `out`, for each band, a key of eight letters and digits and a space. A key hashes `rows` bins, the
 * figures in the text's tables, and `salt`. There must be a term, and none may be 0. `slots` is a power of two above
 * `length`.
 */
export function fingerprint(
  terms: usize,
  length: u32,
  text: usize,
  bytes: u32,
  table: usize,
  slots: u32,
  bands: u32,
  rows: u32,
  salt: u32,
  out: usize,
): void {
  fillBins(terms, length, table, slots, bands * rows);
  const figures = digestFigures(text, bytes) ^ mix(salt);
  for (let band: u32 = 0; band < bands; band++) {
    let key = figures + band;
    for (let row: u32 = 0; row < rows; row++)
      key = inline.always(mix(key ^ ((<u64>inline.always(valueOf(band * rows + row, bands * rows))) << 32)));
    for (let letter: u32 = 0; letter < KEY_LETTERS; letter++, key >>>= 5) {
      const digit = (<u32>key) & 31;
      store<u8>(out++, digit + select<u32>(0x30, 0x57, digit < 10));
    }
    store<u8>(out++, 0x20);
  }
}
