/** The UTF-8 that a page's terms are cut from. Each function that adds to it gives its new length. */
import { bytesFound, scanInPlace, spellingFound } from './scan';
import { spell } from './spell';
import { writeUtf8 } from './utf8';

export const MOST_BYTES: u32 = 0x40000;
/** Short pieces are added unchecked, and vectors reach past the end. */
const SPARE_BYTES: u32 = 0x40000;

export const spelling = memory.data(MOST_BYTES + SPARE_BYTES, 16);
export let spelt: u32 = 0;

export function clearSpelling(): void {
  spelt = 0;
}

export function speltAt(at: u32): u32 {
  return <u32>load<u8>(spelling + at);
}

export function put(byte: u32): void {
  store<u8>(spelling + spelt++, byte);
}

export function putAscii(text: string): void {
  for (let at = 0; at < text.length; at++) put(load<u16>(changetype<usize>(text) + 2 * at));
}

export function putSpan(from: u32, to: u32): void {
  for (; from < to; from++) put(speltAt(from));
}

/** What would not fit is left out. */
export function addBytes(bytes: usize, length: u32): u32 {
  if (spelt + length > MOST_BYTES) return spelt;
  memory.copy(spelling + spelt, bytes, length);
  return (spelt += length);
}

export function addWords(text: usize, length: u32, splitIdeographs: bool, dropStopWords: bool): u32 {
  const words = text + 2 * length + 64;
  if (!dropStopWords) return addBytes(words, spell(text, length, words, splitIdeographs));
  scanInPlace(text, length, splitIdeographs, true);
  return addBytes(spellingFound, bytesFound);
}

/** Adds a text as it is, but for the space at its end. */
export function addVerbatim(text: usize, length: u32): u32 {
  const bytes = text + 2 * length;
  return addBytes(bytes, <u32>(writeUtf8(text, length - 1, bytes) - bytes));
}

/** Adds once more the Han characters in a span: U+3400 to U+9FFF, whose first two bytes are from E3 90 to E9 BF. */
export function addHan(from: u32, to: u32): u32 {
  for (; from < to && spelt < MOST_BYTES; from++) {
    if (((speltAt(from) << 8) | speltAt(from + 1)) - 0xe390 >= 0xea00 - 0xe390) continue;
    store<u32>(spelling + spelt, load<u32>(spelling + from));
    spelt += 3;
    from += 2;
  }
  return spelt;
}
