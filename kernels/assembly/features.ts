// Turns counted terms into a sparse vector. learn/features/vectorizer.ts lays out the memory.

export const heapBase = __heap_base;

const FIELD_SHIFT: u32 = 28;
const COUNTS: u32 = 256;

/** The weight of a term that occurs 0, 1, 2... times. Higher counts take the last entry. */
export const countWeights = memory.data(COUNTS * 4, 16);
/** The length that each of the 16 fields' parts of a vector is scaled to. */
export const fieldWeights = memory.data(16 * 4, 16);

/** An open-addressed table of pairs: a term and its column. */
let table: usize = 0;
let mask: u32 = 0;
let termWeights: usize = 0;
let unknownWeight: f32 = 0;

function slotOf(term: u32): usize {
  let slot = term & mask;
  for (let held = load<u32>(table + slot * 8); held != term && held != 0; held = load<u32>(table + slot * 8)) {
    slot = (slot + 1) & mask;
  }
  return table + slot * 8;
}

/** `slots` is a power of two above `size`, and `tableAt` points to that many zeroed pairs. */
export function index(terms: usize, weights: usize, size: u32, unknown: f32, tableAt: usize, slots: u32): void {
  table = tableAt;
  mask = slots - 1;
  termWeights = weights;
  unknownWeight = unknown;
  for (let column: u32 = 0; column < size; column++) {
    const term = load<u32>(terms + column * 4);
    const slot = slotOf(term);
    store<u32>(slot, term);
    store<u32>(slot, column, 4);
  }
}

/**
 * Writes the known terms' columns and values, and returns how many there are. A field's terms lie together. Unless
 * it is `scaled`, every value is 1.
 */
export function weigh(terms: usize, counts: usize, length: u32, indices: usize, values: usize, scaled: bool): u32 {
  let known: u32 = 0;
  for (let at: u32 = 0; at < length;) {
    const field = load<u32>(terms + at * 4) >>> FIELD_SHIFT;
    const first = known;
    let squares: f32 = 0;
    for (; at < length && load<u32>(terms + at * 4) >>> FIELD_SHIFT == field; at++) {
      const slot = slotOf(load<u32>(terms + at * 4));
      const found = load<u32>(slot) != 0;
      const column = load<u32>(slot, 4);
      const value =
        load<f32>(countWeights + min(<u32>load<u16>(counts + at * 2), COUNTS - 1) * 4) *
        select(load<f32>(termWeights + column * 4), unknownWeight, found);
      squares += value * value;
      // Written either way, and kept only if found: a branch here would be mispredicted at every other term.
      store<u32>(indices + known * 4, column);
      store<f32>(values + known * 4, value);
      known += <u32>found;
    }
    const scale = load<f32>(fieldWeights + field * 4) / sqrt(squares);
    for (let term = first; term < known; term++) {
      store<f32>(values + term * 4, scaled ? load<f32>(values + term * 4) * scale : 1);
    }
  }
  return known;
}
