// Turns counted terms into a sparse vector. learn/features/vectorizer.ts lays out the memory.

export const heapBase = __heap_base;

const FIELD_SHIFT: u32 = 28;
const COUNTS: u32 = 256;

/** The weight of a term that occurs 0, 1, 2... times. Higher counts take the last entry. */
export const countWeights = memory.data(COUNTS * 4, 16);
/** The length that each of the 16 fields' parts of a vector is scaled to. */
export const fieldWeights = memory.data(16 * 4, 16);

/** A bucket is a cache line: eight terms, and then their columns. A full one spills into the next. */
const BUCKET_BYTES: u32 = 64;
const COLUMN_OFFSET: u32 = 32;

let table: usize = 0;
let mask: u32 = 0;
let termWeights: usize = 0;
let unknownWeight: f32 = 0;

function holdsOrIsEmpty(slots: usize, term: u32): v128 {
  const held = v128.load(slots);
  return v128.or(i32x4.eq(held, i32x4.splat(term)), i32x4.eq(held, i32x4.splat(0)));
}

/** The slot of a term, or the empty one where it would go. It seldom branches, so cache misses overlap. */
function slotOf(term: u32): usize {
  let number = term;
  while (true) {
    const bucket = table + (number++ & mask) * BUCKET_BYTES;
    const low = inline.always(holdsOrIsEmpty(bucket, term));
    const found = i16x8.bitmask(i16x8.narrow_i32x4_s(low, inline.always(holdsOrIsEmpty(bucket + 16, term))));
    if (found != 0) return bucket + 4 * ctz(found);
  }
}

/** `buckets` is a power of two above an eighth of `size`, and `tableAt` points to that many, zeroed. */
export function index(terms: usize, weights: usize, size: u32, unknown: f32, tableAt: usize, buckets: u32): void {
  table = tableAt;
  mask = buckets - 1;
  termWeights = weights;
  unknownWeight = unknown;
  for (let column: u32 = 0; column < size; column++) {
    const term = load<u32>(terms + column * 4);
    const slot = slotOf(term);
    store<u32>(slot, term);
    store<u32>(slot, column, COLUMN_OFFSET);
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
      const slot = inline.always(slotOf(load<u32>(terms + at * 4)));
      const found = load<u32>(slot) != 0;
      const column = load<u32>(slot, COLUMN_OFFSET);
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
