/** Looks for a name in a text, in any letter case. */

const AT_SIGN: u32 = 0x40;

/** Outside ASCII, only these two have a lower case that starts with an ASCII letter: K is k, and İ is i and a dot. */
function spells(text: usize, name: usize, length: u32): bool {
  for (let at: u32 = 0; at < length; at++) {
    const unit = <u32>load<u16>(text + 2 * at);
    const letter = unit == 0x212a ? 0x6b : unit == 0x130 && at == length - 1 ? 0x69 : unit | 0x20;
    if (letter != <u32>load<u16>(name + 2 * at)) return false;
  }
  return true;
}

function mayBe(text: usize, letter: usize): v128 {
  const units = v128.load(text);
  const isLetter = i16x8.eq(v128.or(units, i16x8.splat(0x20)), v128.load16_splat(letter));
  return v128.or(isLetter, v128.or(i16x8.eq(units, i16x8.splat(0x212a)), i16x8.eq(units, i16x8.splat(0x130))));
}

/**
 * At `name` lie `nameLength` units, two or more small ASCII letters, and then the text, to `length` units in all. Gives 0 if
 * the text does not hold the name, 2 if it does before an `@`, and else 1.
 */
export function mentionOf(name: usize, nameLength: u32, length: u32): u32 {
  const last = name + 2 * (length - nameLength);
  let mention: u32 = 0;
  for (let block = name + 2 * nameLength; block < last; block += 16) {
    const both = v128.and(inline.always(mayBe(block, name)), inline.always(mayBe(block + 2, name + 2)));
    for (let starts = i16x8.bitmask(both); starts != 0; starts &= starts - 1) {
      const start = block + 2 * ctz(starts);
      if (start >= last || !spells(start, name, nameLength)) continue;
      const end = start + 2 * nameLength;
      if (load<u16>(end) == AT_SIGN && load<u16>(end - 2) != 0x130) return 2;
      mention = 1;
    }
  }
  return mention;
}
