/** The slot of `hash` in an open-addressed table of `stride` bytes a slot, or the empty one where it would go. */
export function slotOf(table: usize, slots: u32, stride: u32, hash: u32): usize {
  let slot = (hash ^ (hash >>> 15)) & (slots - 1);
  while (true) {
    const held = load<u32>(table + slot * stride);
    if (held == 0 || held == hash) return table + slot * stride;
    slot = (slot + 1) & (slots - 1);
  }
}
