// Splits text into folded words, and works on those. page/word-kernel.ts and page/words.ts lay out the memory.
import { hashOf, slotOf } from './text/hashing';
import { canStem, stem, stemmed } from './text/stem';

export { addAddressName, addAddressShape } from './text/address-shape';
export { clearBag, countCharacters, counts, countWords, bagSize, spans, terms } from './text/bag';
export { addMarkers, vote, votesFor } from './text/language';
export { mentionOf } from './text/mention';
export { addStopWords, IGNORED, scan, SEPARATOR } from './text/scan';
export { addHan, addVerbatim, addWords, spelling } from './text/spelling';

const SPACE: u8 = 0x20;

export const heapBase = __heap_base;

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
