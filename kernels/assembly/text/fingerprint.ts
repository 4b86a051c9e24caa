/** Makes a text's fingerprint. Indexes hold the result, so a change here needs a new index format. */
import { digestFigures, mix } from './figures';

const EMPTY: u32 = 0xffffffff;
const KEY_LETTERS: u32 = 8;
const MAX_BINS: u32 = 512;
const GOLDEN: u32 = 0x9e3779b1;

const least = memory.data(MAX_BINS * 4, 16);

function binOf(hash: u64, bins: u32): usize {
  return least + <u32>(((hash >>> 32) * bins) >>> 32) * 4;
}

/** Copies words' hashes to `out`, each ideograph's joined with that of the word before it. Returns whether there was any. */
export function pairIdeographs(spelling: usize, hashes: usize, places: usize, length: u32, out: usize): bool {
  let found = false;
  if (length > 0) store<u32>(out, load<u32>(hashes));
  for (let word: u32 = 1; word < length; word++) {
    let hash = load<u32>(hashes + word * 4);
    // Kana and Han characters, U+3040 to U+9FFF, start with the bytes E3 81 to E9 BF.
    const opening = <u32>bswap<u16>(load<u16>(spelling + load<u32>(places + (word - 1) * 12)));
    if (opening - 0xe381 < 0xea00 - 0xe381) {
      hash = max((load<u32>(hashes + word * 4 - 4) * GOLDEN) ^ hash, 1);
      found = true;
    }
    store<u32>(out + word * 4, hash);
  }
  return found;
}

/**
 * MinHash by one permutation: each element falls in one bin, which keeps its least. A term's nth occurrence is an
 * element of its own, so two texts agree in a bin with the chance Σ min(counts) / Σ max(counts).
 */
function fillBins(terms: usize, uses: usize, length: u32, bins: u32): void {
  memory.fill(least, 0xff, bins * 4);
  for (let at: u32 = 0; at < length; at++) {
    const nth = <u64>load<u32>(uses + at * 8, 4);
    const hash = inline.always(mix((nth << 32) | load<u32>(terms + at * 4)));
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
 * figures in the text's tables, and `salt`. There must be a term, and `uses` are those that `tally` gave the terms.
 */
export function fingerprint(
  terms: usize,
  uses: usize,
  length: u32,
  text: usize,
  bytes: u32,
  bands: u32,
  rows: u32,
  salt: u32,
  out: usize,
): void {
  fillBins(terms, uses, length, bands * rows);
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
