/** Turns UTF-16 text into its folded words: UTF-8, with a space after each. */
import { gather, lowered, wordLanes } from './lanes';
import { isHighSurrogate, isLowSurrogate, narrow, pointOf, writeWide } from './utf8';

/** A code unit's folded form, or else `SEPARATOR` or `IGNORED`. */
declare function fold(unit: u32): u32;

export const SEPARATOR: u32 = 1;
export const IGNORED: u32 = 2;
const SPACE: u32 = 0x20;

/** What `fold` has said of each unit, or 0. */
const folds = memory.data(65536 * 2, 16);

let out: usize = 0;

/** Spells 16 units at a time, with no step for a word, up to `end` or the first unit outside ASCII. Gives where that is. */
function spellAscii(text: usize, end: usize): usize {
  let to = out;
  let inWord = <u32>(<u32>load<u8>(to - 1) != SPACE);
  while (true) {
    const bytes = inline.always(narrow(text));
    const isWord = inline.always(wordLanes(bytes));
    const folded = inline.always(lowered(v128.and(bytes, isWord)));
    const words = <u32>i8x16.bitmask(isWord);
    const stops = (<u32>i8x16.bitmask(bytes)) | (1 << min((<u32>(end - text)) >>> 1, 16));
    // Of the separators, only one right after a word is kept.
    const kept = (words | (words << 1) | inWord) & ((stops & -stops) - 1);
    v128.store(to, inline.always(gather(folded, kept & 0xff, 0)));
    v128.store(to + popcnt(kept & 0xff), inline.always(gather(folded, kept >>> 8, 8)));
    to += popcnt(kept);
    if (stops != 1 << 16) {
      out = to;
      return text + 2 * ctz(stops);
    }
    inWord = words >>> 15;
    text += 32;
  }
}

/** Han characters, kana, and the high surrogates of the ideographic planes: scripts written without spaces. */
function isIdeograph(unit: u32): bool {
  return unit - 0x3040 < 0xa000 - 0x3040 || unit - 0xd840 < 0x80;
}

let inIdeographs = false;

/** Spells the unit at `text`, in any script, and gives where the next is. */
function spellOne(text: usize, splitIdeographs: bool): usize {
  const entry = folds + <u32>load<u16>(text) * 2;
  if (load<u16>(entry) == 0) store<u16>(entry, fold(load<u16>(text)));
  let point = <u32>load<u16>(entry);
  if (point == IGNORED) return text + 2;
  if (isHighSurrogate(point) && !isLowSurrogate(load<u16>(text, 2))) point = SEPARATOR;

  const ideograph = isIdeograph(point);
  const endsWord = point == SEPARATOR || ideograph != inIdeographs || (ideograph && splitIdeographs);
  if (endsWord && <u32>load<u8>(out - 1) != SPACE) store<u8>(out++, SPACE);
  inIdeographs = ideograph;
  if (isHighSurrogate(point)) point = pointOf(point, load<u16>((text += 2)));
  if (point >= 0x80) out = inline.always(writeWide(out, point));
  else if (point != SEPARATOR) store<u8>(out++, point);
  return text + 2;
}

function startSpelling(at: usize): void {
  store<u8>(at - 1, SPACE);
  out = at;
  inIdeographs = false;
}

/**
 * Gives the number of bytes, which is four a unit at most. The text must end with a space. Up to 32 bytes are read past
 * it, one is written before the spelling, and 16 past it.
 */
export function spell(text: usize, length: u32, spelling: usize, splitIdeographs: bool): u32 {
  const end = text + 2 * length;
  startSpelling(spelling);
  while (text < end) {
    if (load<u16>(text) < 0x80 && !inIdeographs) text = spellAscii(text, end);
    else text = inline.always(spellOne(text, splitIdeographs));
  }
  return <u32>(out - spelling);
}

/** As `spell`, but slower: it also writes where each word starts and ends in the text, `stride` bytes after the last's. */
export function spellWithSpans(text: usize, length: u32, spelling: usize, split: bool, spans: usize, stride: u32): u32 {
  startSpelling(spelling);
  for (let at: u32 = 0; at < length;) {
    const before = out;
    const next = (<u32>(spellOne(text + 2 * at, split) - text)) >>> 1;
    const hasEnded = out > before && <u32>load<u8>(before) == SPACE;
    if (hasEnded) {
      store<u32>(spans, at, 4);
      spans += stride;
    }
    if (out > before + <usize>hasEnded && (hasEnded || <u32>load<u8>(before - 1) == SPACE)) store<u32>(spans, at);
    at = next;
  }
  return <u32>(out - spelling);
}
