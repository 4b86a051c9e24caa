// Turns counted terms into a sparse vector. learn/features/vectorizer.ts lays out the memory.

export const heapBase = __heap_base;

const FIELD_SHIFT: u32 = 28;
const COUNTS: u32 = 256;

/** The weight of a term that occurs 0, 1, 2... times. Higher counts take the last entry. */
export const countWeights = memory.data(COUNTS * 4, 16);
/** The length that each of the 16 fields' parts of a vector is scaled to. */
export const fieldWeights = memory.data(16 * 4, 16);

/** A bucket is a cache line: eight terms, and then their columns plus one. A full one spills into the next. */
const BUCKET_BYTES: u32 = 64;
const COLUMN_OFFSET: u32 = 32;

const factor = memory.data(4, 4);
let table: usize = 0;
let mask: u32 = 0;
/** The weight of an unknown term, and then each column's. */
let termWeights: usize = 0;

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
export function index(terms: usize, weights: usize, size: u32, tableAt: usize, buckets: u32): void {
  table = tableAt;
  mask = buckets - 1;
  termWeights = weights;
  for (let column: u32 = 0; column < size; column++) {
    const term = load<u32>(terms + column * 4);
    const slot = slotOf(term);
    store<u32>(slot, term);
    store<u32>(slot, column + 1, COLUMN_OFFSET);
  }
}

/** Exported so that the loads that add to it are not optimised away. */
export let touched: u32 = 0;

/** Asks for each term's bucket. So short a loop has many more cache misses under way at once than a lookup can. */
function prefetch(terms: usize, length: u32): void {
  const buckets = table;
  const last = mask;
  let sum: u32 = 0;
  for (let at: u32 = 0; at < length; at++)
    sum += load<u32>(buckets + (load<u32>(terms + at * 4) & last) * BUCKET_BYTES);
  touched += sum;
}

/** Writes each term's column plus one, or 0 if it is unknown. */
function lookUp(terms: usize, length: u32, columns: usize): void {
  for (let at: u32 = 0; at < length * 4; at += 4)
    store<u32>(columns + at, load<u32>(inline.always(slotOf(load<u32>(terms + at))), COLUMN_OFFSET));
}

/** Up to three values past `end` are scaled too. */
function scale(values: usize, end: usize, by: v128): void {
  for (; values < end; values += 16) v128.store(values, f32x4.mul(v128.load(values), by));
}

/**
 * Writes the known terms' columns and values, and returns how many there are. A field's terms lie together, and its
 * values are scaled to the field's weight.
 */
export function weigh(terms: usize, counts: usize, length: u32, indices: usize, values: usize): u32 {
  prefetch(terms, length);
  lookUp(terms, length, indices);
  const weights = termWeights;
  let known: u32 = 0;
  for (let at: u32 = 0; at < length;) {
    const field = load<u32>(terms + at * 4) >>> FIELD_SHIFT;
    const first = known;
    let squares: f32 = 0;
    for (; at < length && load<u32>(terms + at * 4) >>> FIELD_SHIFT == field; at++) {
      const column = load<u32>(indices + at * 4);
      const worth = load<f32>(countWeights + min(<u32>load<u16>(counts + at * 2), COUNTS - 1) * 4);
      const value = worth * load<f32>(weights + column * 4);
      squares += value * value;
      // Written either way, and kept only if known: a branch here would be mispredicted at every other term.
      store<u32>(indices + known * 4, column - 1);
      store<f32>(values + known * 4, value);
      known += <u32>(column != 0);
    }
    // Through memory, or the engine would divide again for each value.
    store<f32>(factor, load<f32>(fieldWeights + field * 4) / sqrt(squares));
    scale(values + first * 4, values + known * 4, v128.load32_splat(factor));
  }
  return known;
}
