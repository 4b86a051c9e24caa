/** Finding things in UTF-8. Every search may read up to 32 bytes past its end, so the input is padded. */

export const LESS: u32 = 0x3c;
export const GREATER: u32 = 0x3e;
export const SLASH: u32 = 0x2f;
export const EQUALS: u32 = 0x3d;
export const AMPERSAND: u32 = 0x26;
export const SPACE: u32 = 0x20;
export const TAB: u32 = 0x09;
export const LINE_FEED: u32 = 0x0a;
export const RETURN: u32 = 0x0d;

export function byteAt(at: usize): u32 {
  return <u32>load<u8>(at);
}

export function isLetter(byte: u32): bool {
  return (byte | 0x20) - 0x61 < 26;
}

/** Where `byte` next occurs, or `end`. */
export function find(byte: u32, at: usize, end: usize): usize {
  const wanted = i8x16.splat(<i8>byte);
  for (; at < end; at += 16) {
    const found = i8x16.bitmask(i8x16.eq(v128.load(at), wanted));
    if (found) return min(at + ctz(found), end);
  }
  return end;
}

export function skipSpace(at: usize, end: usize): usize {
  while (at < end && byteAt(at) <= SPACE) at++;
  return at;
}
