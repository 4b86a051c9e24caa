/** Counts a text's distinct words, so that the work on each is done once. page/words.ts lays out the memory. */
import { slotOf } from './hashing';

/**
 * Writes to `entries` two numbers for each distinct hash: the word at which it first occurs, and its count. To `uses` go
 * two for each word: its entry, and how often it has occurred so far. Returns the number of entries, and writes one more.
 * `table` is scratch space for `slots` pairs, a power of two above `length`. No hash may be 0.
 */
export function tally(hashes: usize, length: u32, entries: usize, uses: usize, table: usize, slots: u32): u32 {
  memory.fill(table, 0, slots * 8);
  let distinct: u32 = 0;
  for (let word: u32 = 0; word < length; word++) {
    const hash = load<u32>(hashes + word * 4);
    const slot = inline.always(slotOf(table, slots, 8, hash));
    // Each word gets a new entry, which the next writes over unless it is needed: a branch would often be mispredicted.
    const isNew = <u32>(load<u32>(slot) == 0);
    const entry = load<u32>(slot, 4) | (distinct & -isNew);
    store<u64>(entries + distinct * 8, <u64>word);
    distinct += isNew;
    const count = load<u32>(entries + entry * 8, 4) + 1;
    store<u32>(slot, hash);
    store<u32>(slot, entry, 4);
    store<u32>(entries + entry * 8, count, 4);
    store<u32>(uses + word * 8, entry);
    store<u32>(uses + word * 8, count, 4);
  }
  return distinct;
}

/** Writes to `best` the `most` entries that have the highest counts, highest first, and returns how many there are. */
export function rank(entries: usize, distinct: u32, best: usize, most: u32): u32 {
  let kept: u32 = 0;
  let least: u32 = 0;
  for (let entry = entries; entry < entries + distinct * 8; entry += 8) {
    const count = load<u32>(entry, 4);
    if (count <= least) continue;
    kept = min(kept + 1, most);
    let place = best + (kept - 1) * 8;
    for (; place > best && load<u32>(place - 4) < count; place -= 8) store<u64>(place, load<u64>(place - 8));
    store<u64>(place, load<u64>(entry));
    if (kept == most) least = load<u32>(best + most * 8 - 4);
  }
  return kept;
}
