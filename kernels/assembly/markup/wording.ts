/** What a segment's own characters say of it. */
import { FNV_BASIS, FNV_PRIME } from '../text/hashing';
import { slotOfWord } from './attributes';
import { hasWideUnits, text } from './prose';
import { Segment } from './records';
import { LEXICON_SLOTS, WORDS_KEPT } from './shared';

/** How many letters a Han character stands for. */
const HAN_WEIGHT: f32 = 2.5;
const FIRST_HAN: u32 = 0x3040;

/** A signed byte for each hash of a word, or of two Han characters, among a segment's first. */
export const textLexicon = memory.data(LEXICON_SLOTS);

function within(units: v128, first: u32, count: u32): v128 {
  return i16x8.lt_s(i16x8.add(units, i16x8.splat(<i16>(0x8000 - first))), i16x8.splat(<i16>(0x8000 + count)));
}

/** How many of the units from `at` to the segment's end, and eight at most, are among `lanes`. */
function countOf(lanes: v128, segment: Segment, at: u32): i32 {
  return popcnt(i16x8.bitmask(lanes) & ((1 << min<u32>(8, segment.to - at)) - 1));
}

export function weighSegment(segment: Segment): void {
  let han = 0;
  for (let at = segment.from; hasWideUnits && at < segment.to; at += 8)
    han += inline.always(countOf(within(v128.load(text + 2 * at), FIRST_HAN, 0xa7c0), segment, at));
  const length = <f32>(segment.to - segment.from);
  segment.weight = length + <f32>han * (HAN_WEIGHT - 1);
  segment.linkWeight = (min(segment.linkWeight, length) * segment.weight) / length;
}

export function countSigns(segment: Segment): void {
  let stops = 0;
  let digits = 0;
  let capitals = 0;
  for (let at = segment.from; at < segment.to; at += 8) {
    const units = v128.load(text + 2 * at);
    // Commas and full stops, in ASCII and at full width, differ in one bit.
    const folded = v128.or(units, i16x8.splat(2));
    const points = v128.or(i16x8.eq(folded, i16x8.splat(0x2e)), i16x8.eq(folded, i16x8.splat(<i16>0xff0e)));
    stops += inline.always(countOf(v128.or(points, within(units, 0x3001, 2)), segment, at));
    digits += inline.always(countOf(within(units, 0x30, 10), segment, at));
    capitals += inline.always(countOf(within(units, 0x41, 26), segment, at));
  }
  segment.stops = <f32>stops;
  segment.digits = <f32>digits;
  segment.capitals = <f32>capitals;
}

/** Punctuation and symbols are words of their own, and all digits are alike. */
export function scoreWords(segment: Segment): void {
  v128.store(segment.words, i32x4.splat(0));
  let score = 0;
  let count = 0;
  const end = text + 2 * min(segment.to, segment.from + 80);
  for (let at = text + 2 * segment.from; at < end && count < WORDS_KEPT;) {
    let unit = <u32>load<u16>(at);
    at += 2;
    if (unit == 0x20) continue;
    let hash = (FNV_BASIS ^ fold(unit)) * FNV_PRIME;
    if (unit >= FIRST_HAN && at < end) hash = (hash ^ load<u16>(at)) * FNV_PRIME;
    else if (isWordUnit(unit))
      for (; at < end && isWordUnit((unit = load<u16>(at))); at += 2) hash = (hash ^ fold(unit)) * FNV_PRIME;
    const slot = slotOfWord(hash);
    store<u16>(segment.words + 2 * count++, slot);
    score += load<i8>(textLexicon + slot);
  }
  segment.wordScore = score;
}

function isWordUnit(unit: u32): bool {
  return (unit | 0x20) - 0x61 < 26 || unit - 0x30 < 10 || unit - 0xc0 < 0x1f40;
}

function fold(unit: u32): u32 {
  return unit - 0x30 < 10 ? 0x30 : unit - 0x41 < 26 ? unit | 0x20 : unit;
}

export const ELLIPSIS = 4;

/** In order: a letter, a digit, anything else, a colon, an ellipsis, a closing quote or bracket, a sentence's end. */
export function endingOf(segment: Segment): i32 {
  const at = text + 2 * segment.to - 2;
  const unit = <u32>load<u16>(at);
  if (unit == 0x2026 || (unit == 0x2e && load<u16>(at - 2) == 0x2e)) return ELLIPSIS;
  if (unit == 0x2e || unit == 0x3002 || unit == 0x21 || unit == 0x3f || unit == 0xff01 || unit == 0xff1f) return 6;
  if (unit == 0x22 || unit == 0x29 || unit == 0xff09 || unit - 0x2018 < 8) return 5;
  if (unit == 0x3a || unit == 0xff1a) return 3;
  if (unit - 0x30 < 10) return 1;
  return isWordUnit(unit) || unit - FIRST_HAN < 0xa7c0 ? 0 : 2;
}

/** Whether a short segment starts with ©, "Copyrigh" or 版权所有. */
export function claimsCopyright(segment: Segment): bool {
  const at = text + 2 * segment.from;
  const isEnglish = (load<u64>(at) | 0x20) == 0x79_0070_006f_0063 && load<u64>(at, 8) == 0x68_0067_0069_0072;
  return segment.weight < 120 && (load<u16>(at) == 0xa9 || isEnglish || load<u64>(at) == 0x6709_6240_6743_7248);
}
