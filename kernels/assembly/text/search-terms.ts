/** Words as a search index takes them. Indexes hold these terms, so a change here needs a new index format. */
import { hashOf } from './hashing';
import { canStem, stem, stemmed } from './stem';

const TERM_BYTES: u32 = 7;

/** 42 bits of the hash of a word's stem, in six bytes from 0x80, and a space. */
function termOf(word: usize, length: u32): u64 {
  const hash = canStem(length) ? hashOf(stemmed, stem(word, length)) : hashOf(word, length);
  return (hash >>> 16) | 0x20808080808080;
}

/** Writes a term for each word that was scanned and tallied, and a byte more. `known` is scratch space, 8 bytes an entry. */
export function encodeTerms(
  spelling: usize,
  places: usize,
  entries: usize,
  distinct: u32,
  uses: usize,
  length: u32,
  known: usize,
  out: usize,
): void {
  for (let entry: u32 = 0; entry < distinct; entry++) {
    const word = load<u32>(entries + entry * 8);
    const start = word == 0 ? 0 : load<u32>(places + (word - 1) * 12);
    store<u64>(known + entry * 8, inline.always(termOf(spelling + start, load<u32>(places + word * 12) - start - 1)));
  }
  for (let word: u32 = 0; word < length; word++)
    store<u64>(out + word * TERM_BYTES, load<u64>(known + load<u32>(uses + word * 8) * 8));
}
