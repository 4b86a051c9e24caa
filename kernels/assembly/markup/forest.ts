/**
 * Boosted oblivious trees: each level of a tree asks one question of all its nodes, so 16 segments go down a tree at
 * once, and their leaves are one byte shuffle.
 */
import { features, segmentAt } from './records';
import { FEATURE_ROWS, LANES, LEVELS, MAX_TREES, TREE_BYTES } from './shared';

/** The trees of the first forest, and then those of the second. */
export const forests = memory.data(MAX_TREES * TREE_BYTES, 8);
const scores = memory.data(LANES * 2, 16);

let cursor: usize = 0;

function addressOf(segment: i32, feature: i32): usize {
  return features + (segment & ~(LANES - 1)) * FEATURE_ROWS + feature * LANES + (segment & (LANES - 1));
}

/** The features that follow are this segment's, from number `feature` on. */
export function startFeatures(segment: i32, feature: i32): void {
  cursor = addressOf(segment, feature);
}

/** The number of the feature that comes next. */
export function featureNumber(): i32 {
  return (<i32>(cursor - features) % (FEATURE_ROWS * LANES)) / LANES;
}

export function level(value: i32): void {
  store<u8>(cursor, min(max(value, 0), LEVELS - 1));
  cursor += LANES;
}

/** As many features as there are bytes, each of which is a level already. */
export function levels(bytes: usize, count: i32): void {
  const to = cursor;
  for (let at = 0; at < count; at += 4) {
    const four = load<u32>(bytes + at);
    store<u8>(to + at * LANES, four);
    store<u8>(to + at * LANES, four >>> 8, LANES);
    store<u8>(to + at * LANES, four >>> 16, 2 * LANES);
    store<u8>(to + at * LANES, four >>> 24, 3 * LANES);
  }
  cursor += count * LANES;
}

export function flag(value: bool): void {
  inline.always(level(<i32>value));
}

/** About 4 log₂(1 + value), read off the bits of a float. */
function logOf(value: f32): i32 {
  return (reinterpret<i32>(value + 1) - 0x3f800000) >> 21;
}

export function amount(value: f32): void {
  inline.always(level(logOf(value)));
}

/** An amount on either side of zero. */
export function offset(value: f32): void {
  const size = logOf(abs(value)) >> 1;
  inline.always(level(LEVELS / 2 + (value < 0 ? -size : size)));
}

export function share(part: f32, whole: f32): void {
  inline.always(level(<i32>((part * <f32>LEVELS) / (whole + 0.01))));
}

/** A value on either side of zero, in steps of 2 to the power of `shift`. */
export function signed(value: i32, shift: i32): void {
  inline.always(level(LEVELS / 2 + (value >> shift)));
}

function answer(tile: usize, tree: usize, depth: i32): v128 {
  const values = v128.load(tile + <usize>load<u8>(tree + depth) * LANES);
  return v128.and(i8x16.gt_s(values, v128.load8_splat(tree + depth, 4)), i8x16.splat((<i8>1) << (<i8>depth)));
}

/** Sets each segment's score to the sum of some trees. */
export function runTrees(count: i32, firstTree: i32, trees: i32): void {
  const end = forests + (firstTree + trees) * TREE_BYTES;
  for (let first = 0; first < count; first += LANES) {
    const tile = addressOf(first, 0);
    let low = i16x8.splat(0);
    let high = i16x8.splat(0);
    for (let tree = forests + firstTree * TREE_BYTES; tree < end; tree += TREE_BYTES) {
      const leaf = v128.or(
        v128.or(inline.always(answer(tile, tree, 0)), inline.always(answer(tile, tree, 1))),
        v128.or(inline.always(answer(tile, tree, 2)), inline.always(answer(tile, tree, 3))),
      );
      const values = i8x16.swizzle(v128.load(tree, 8), leaf);
      low = i16x8.add_sat_s(low, i16x8.extend_low_i8x16_s(values));
      high = i16x8.add_sat_s(high, i16x8.extend_high_i8x16_s(values));
    }
    v128.store(scores, low);
    v128.store(scores, high, 16);
    for (let lane = 0; lane < LANES; lane++) segmentAt(first + lane).score = load<i16>(scores + 2 * lane);
  }
}
