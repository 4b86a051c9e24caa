/** Counts, for each of up to 16 languages, how many of its markers a text holds. */
import { slotOf } from './hashing';
import { hashesFound, scanInPlace } from './scan';

const SLOTS: u32 = 4096;
const MAX_MARKERS: u32 = 512;

/** Pairs: a word's hash, and its number from 1. */
const numbers = memory.data(SLOTS * 8, 8);
/** For each marker, a byte a language, which is 1 if it marks that one. */
const languagesOf = memory.data(MAX_MARKERS * 16, 16);
const isPresent = memory.data(MAX_MARKERS, 16);
const votes = memory.data(16, 16);
let markers: u32 = 0;

export function addMarkers(text: usize, length: u32, language: u32): void {
  for (let word: u32 = 0, count = scanInPlace(text, length, true, false); word < count; word++) {
    const hash = load<u32>(hashesFound + word * 4);
    const slot = slotOf(numbers, SLOTS, 8, hash);
    if (load<u32>(slot) == 0) store<u64>(slot, ((<u64>++markers) << 32) | hash);
    store<u8>(languagesOf + load<u32>(slot, 4) * 16 + language, 1);
  }
}

export function votesFor(language: u32): u32 {
  return <u32>load<u8>(votes + language);
}

/** Gives the first of the languages with the most votes. */
export function vote(text: usize, length: u32): u32 {
  const count = scanInPlace(text, length, true, false);
  memory.fill(isPresent, 0, markers + 1);
  for (let word: u32 = 0; word < count; word++) {
    const slot = inline.always(slotOf(numbers, SLOTS, 8, load<u32>(hashesFound + word * 4)));
    store<u8>(isPresent + load<u32>(slot, 4), 0xff);
  }
  let sum = i8x16.splat(0);
  for (let marker: u32 = 1; marker <= markers; marker++)
    sum = i8x16.add(sum, v128.and(v128.load(languagesOf + marker * 16), v128.load8_splat(isPresent + marker)));
  v128.store(votes, sum);
  let best: u32 = 0;
  for (let language: u32 = 1; language < 16; language++) if (votesFor(language) > votesFor(best)) best = language;
  return best;
}
