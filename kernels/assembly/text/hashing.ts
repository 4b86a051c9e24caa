import { firstLanes } from './lanes';

export const FNV_BASIS: u32 = 0x811c9dc5;
export const FNV_PRIME: u32 = 0x01000193;
const MIX: u64 = 0x9e3779b97f4a7c15;

function mix(bits: u64): u64 {
  bits *= MIX;
  return bits ^ (bits >>> 32);
}

/**
 * Hashes eight bytes at a time. Most words take no turn of the loop, and so no wrong guess at a branch. Indexes hold
 * these hashes, so a change here needs a new index format.
 */
export function hashOf(at: usize, length: u32): u64 {
  let hash: u64 = 0;
  for (; length > 16; length -= 8, at += 8) hash = mix(hash ^ load<u64>(at));
  const rest = inline.always(firstLanes(v128.load(at), length));
  return mix(mix(hash ^ i64x2.extract_lane(rest, 0)) ^ i64x2.extract_lane(rest, 1)) * MIX;
}

/** The slot of `hash` in an open-addressed table of `stride` bytes a slot, or the empty one where it would go. */
export function slotOf(table: usize, slots: u32, stride: u32, hash: u32): usize {
  let slot = (hash ^ (hash >>> 15)) & (slots - 1);
  while (true) {
    const held = load<u32>(table + slot * stride);
    // One branch for both cases, since it cannot be guessed which it will be.
    if (min(held, held ^ hash) == 0) return table + slot * stride;
    slot = (slot + 1) & (slots - 1);
  }
}
