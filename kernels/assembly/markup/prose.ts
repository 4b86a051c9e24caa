/** Writing what a reader sees as UTF-16: one space between words, and one line feed between paragraphs. */
import { gather } from '../text/lanes';
import { AMPERSAND, byteAt, isLetter, LESS, LINE_FEED, RETURN, SPACE, TAB } from './bytes';

/** Decodes the character reference that may start some bytes into UTF-16 at `to`, and gives the number of units. */
declare function expandReference(at: usize, length: u32, to: usize): u32;

const LONGEST_REFERENCE: u32 = 40;
const expansion = memory.data(2 * 64, 2);
/** References met before, each beside its character, so that the common ones are asked for once. */
const known = memory.data(256 * 16, 16);

/** Where the next unit goes. */
export let out: usize = 0;
/** Where the next unit of preformatted text goes, in its second copy. */
export let verbatimOut: usize = 0;
export let text: usize = 0;
/** Whether any unit so far is one that may be an ideograph. */
export let hasWideUnits = false;
let keepsBlanks = false;

/** The unit before `at` is overwritten, to stand for the start of a paragraph. */
export function startProse(at: usize, verbatimAt: usize): void {
  store<u16>(at - 2, LINE_FEED);
  out = text = at;
  verbatimOut = verbatimAt;
  hasWideUnits = false;
}

/** How many units have been written. */
export function place(): u32 {
  return (<u32>(out - text)) >>> 1;
}

function put(unit: u32): void {
  store<u16>(out, unit);
  out += 2;
}

export function endWord(): void {
  if (<u32>load<u16>(out - 2) > SPACE) put(SPACE);
}

export function endParagraph(): void {
  const last = <u32>load<u16>(out - 2);
  if (last == SPACE) out -= 2;
  if (last != LINE_FEED) put(LINE_FEED);
}

/** White space in any script, and control characters. */
function isBlank(point: u32): bool {
  if (point <= 0xa0) return point <= SPACE || point >= 0x7f;
  if (point - 0x2000 < 0x60)
    return point <= 0x200a || point == 0x2028 || point == 0x2029 || point == 0x202f || point == 0x205f;
  return point == 0x3000 || point == 0xfeff || point == 0x1680;
}

function write(point: u32): void {
  if (point >= 0x3000) hasWideUnits = true;
  if (point > 0xffff) {
    put(0xd7c0 + (point >>> 10));
    put(0xdc00 + (point & 0x3ff));
  } else if (!isBlank(point)) put(point);
  else if (keepsBlanks) put(point == LINE_FEED || point == TAB || point == RETURN ? point : SPACE);
  else endWord();
}

function writeReference(at: usize, end: usize): usize {
  let next = at + 1 + <u32>(byteAt(at + 1) == 0x23);
  while (next - at < LONGEST_REFERENCE && (isLetter(byteAt(next)) || byteAt(next) - 0x30 < 10)) next++;
  next = min(end, next + <u32>(byteAt(next) == 0x3b));
  const length = <u32>(next - at);

  // A reference of up to eight bytes is its own key.
  const key = length <= 8 ? load<u64>(at) & (u64.MAX_VALUE >>> (64 - 8 * length)) : 0;
  const slot = known + <usize>((key * 0x9e3779b97f4a7c15) >>> 56) * 16;
  if (key != 0 && load<u64>(slot) == key) write(load<u16>(slot, 8));
  else {
    const units = expandReference(at, length, expansion);
    for (let unit: u32 = 0; unit < units; unit++) write(load<u16>(expansion + unit * 2));
    if (units == 1) {
      store<u64>(slot, key);
      store<u16>(slot, load<u16>(expansion), 8);
    }
  }
  return next;
}

/** Writes ASCII 16 bytes at a time, up to markup, a reference or any other character, and gives where that is. */
function writeAscii(at: usize, end: usize): usize {
  let to = out;
  let inWord = <u32>(<u32>load<u16>(to - 2) > SPACE);
  while (true) {
    const bytes = v128.load(at);
    const markup = v128.or(i8x16.eq(bytes, i8x16.splat(<i8>LESS)), i8x16.eq(bytes, i8x16.splat(<i8>AMPERSAND)));
    const others = <u32>i8x16.bitmask(v128.or(markup, i8x16.add_sat_u(bytes, i8x16.splat(1))));
    const left = <u32>(end - at);
    const stops = others | (1 << min(left, 16));
    const shown = i8x16.max_u(bytes, i8x16.splat(<i8>SPACE));
    const words = <u32>i8x16.bitmask(i8x16.gt_s(bytes, i8x16.splat(<i8>SPACE)));
    // Of the blanks, only one right after a word is kept.
    const kept = (words | (words << 1) | inWord) & ((stops & -stops) - 1);
    v128.store(to, i16x8.extend_low_i8x16_u(inline.always(gather(shown, kept & 0xff, 0))));
    v128.store(to + 2 * popcnt(kept & 0xff), i16x8.extend_low_i8x16_u(inline.always(gather(shown, kept >>> 8, 8))));
    to += 2 * popcnt(kept);
    if (stops != 1 << 16) {
      out = to;
      return at + ctz(stops);
    }
    inWord = words >>> 15;
    at += 16;
  }
}

/** Writes a run of the characters from U+4000 to U+9FFF, and gives its end. */
function writeHan(at: usize): usize {
  let to = out;
  for (; byteAt(at) - 0xe4 < 0xea - 0xe4; at += 3, to += 2)
    store<u16>(to, (byteAt(at) << 12) | ((byteAt(at + 1) & 0x3f) << 6) | (byteAt(at + 2) & 0x3f));
  out = to;
  hasWideUnits = true;
  return at;
}

/** Writes valid UTF-8 up to the next `<` after its first byte, or to `end`, and gives where it stopped. */
export function writeText(at: usize, end: usize): usize {
  do {
    const lead = byteAt(at);
    if (lead == AMPERSAND) at = writeReference(at, end);
    else if (lead < 0x7f && lead != LESS && !keepsBlanks) at = writeAscii(at, end);
    else if (lead - 0xe4 < 0xea - 0xe4) at = writeHan(at);
    else {
      const length = max(1, clz(~lead << 24));
      let point = lead & (0xff >>> length);
      for (let tail: u32 = 1; tail < length; tail++) point = (point << 6) | (byteAt(at + tail) & 0x3f);
      inline.always(write(point));
      at += length;
    }
  } while (at < end && byteAt(at) != LESS);
  return at;
}

/** As `writeText`, but past `verbatimOut` and with the white space as it stands. Gives the end of what it wrote. */
export function draftVerbatim(at: usize, end: usize): usize {
  const prose = out;
  out = verbatimOut;
  keepsBlanks = true;
  writeText(at, end);
  keepsBlanks = false;
  const written = out;
  out = prose;
  return written;
}

export function writeVerbatim(at: usize, end: usize): void {
  verbatimOut = draftVerbatim(at, end);
}
