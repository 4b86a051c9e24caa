/** From UTF-16 to UTF-8. */

const REPLACEMENT: u32 = 0xfffd;

/** Sixteen units as bytes. One outside ASCII has its top bit set, and no meaning beside that. */
export function narrow(text: usize): v128 {
  const most = i16x8.splat(0xff);
  return i8x16.narrow_i16x8_u(i16x8.min_u(v128.load(text), most), i16x8.min_u(v128.load(text, 16), most));
}

export function isHighSurrogate(unit: u32): bool {
  return unit - 0xd800 < 0x400;
}

export function isLowSurrogate(unit: u32): bool {
  return unit - 0xdc00 < 0x400;
}

export function pointOf(high: u32, low: u32): u32 {
  return 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
}

/** Writes a code point of 0x80 or more, and returns where it ends. Up to two bytes are written past that. */
export function writeWide(at: usize, point: u32): usize {
  const last = 0x80 | (point & 0x3f);
  if (point < 0x800) {
    store<u16>(at, 0xc0 | (point >>> 6) | (last << 8));
    return at + 2;
  }
  const lastTwo = 0x80 | ((point >>> 6) & 0x3f) | (last << 8);
  if (point < 0x10000) {
    store<u32>(at, 0xe0 | (point >>> 12) | (lastTwo << 8));
    return at + 3;
  }
  store<u32>(at, 0xf0 | (point >>> 18) | ((0x80 | ((point >>> 12) & 0x3f)) << 8) | (lastTwo << 16));
  return at + 4;
}

/** Writes what `Buffer.from` would, and returns where it ends. Up to 32 bytes are read past the text, and 16 written. */
export function writeUtf8(text: usize, units: u32, out: usize): usize {
  const end = text + 2 * units;
  while (text < end) {
    let point = <u32>load<u16>(text);
    if (point < 0x80) {
      const bytes = inline.always(narrow(text));
      v128.store(out, bytes);
      const wide = i8x16.bitmask(bytes);
      // The usual step is a constant, so that the next need not wait for this one.
      if (wide == 0 && text + 32 <= end) {
        out += 16;
        text += 32;
      } else {
        const plain = min(<u32>ctz(wide | 0x10000), (<u32>(end - text)) >>> 1);
        out += plain;
        text += 2 * plain;
      }
      continue;
    }
    text += 2;
    if (isHighSurrogate(point) && text < end && isLowSurrogate(load<u16>(text))) {
      point = pointOf(point, load<u16>(text));
      text += 2;
    } else if (point - 0xd800 < 0x800) point = REPLACEMENT;
    out = inline.always(writeWide(out, point));
  }
  return out;
}
