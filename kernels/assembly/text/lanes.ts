/** Questions put to sixteen bytes at once. Each lane of an answer is all ones or all zeros. */

export function lanesWithin(bytes: v128, first: u32, count: u32): v128 {
  return i8x16.lt_s(i8x16.add(bytes, i8x16.splat(<i8>(0x80 - first))), i8x16.splat(<i8>(0x80 + count)));
}

export function digitLanes(bytes: v128): v128 {
  return inline.always(lanesWithin(bytes, 0x30, 10));
}

/** ASCII letters in lower case. Digits stay as they are, and other bytes do not. */
export function lowered(bytes: v128): v128 {
  return v128.or(bytes, i8x16.splat(0x20));
}

/** ASCII letters and digits. */
export function wordLanes(bytes: v128): v128 {
  return v128.or(inline.always(lanesWithin(inline.always(lowered(bytes)), 0x61, 26)), inline.always(digitLanes(bytes)));
}

/** Sixteen bytes of ones, and then as many zeros. */
const ONES_THEN_ZEROS = memory.data<u64>([u64.MAX_VALUE, u64.MAX_VALUE, 0, 0], 32);

/** The first `count` bytes, which is 16 at most, and zeros after them. */
export function firstLanes(bytes: v128, count: u32): v128 {
  return v128.and(bytes, v128.load(ONES_THEN_ZEROS + 16 - count));
}

/** For each choice among eight bytes, the shuffle that brings those to the front. */
const gathers = memory.data(256 * 8, 8);
for (let choice = 0; choice < 256; choice++)
  for (let left = choice, at = 0; left != 0; left &= left - 1) store<u8>(gathers + choice * 8 + at++, ctz(left));

/** Of the eight bytes from lane `first`, those whose bits are in `choice`, at the front. */
export function gather(bytes: v128, choice: u32, first: i8): v128 {
  return i8x16.swizzle(bytes, i8x16.add(v128.load64_zero(gathers + choice * 8), i8x16.splat(first)));
}
