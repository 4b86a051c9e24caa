/**
 * Takes English inflections off a folded word: plurals, -ed and -ing. These are steps 1 and 5 of Porter's algorithm,
 * with -ies and -y made to meet. Indexes hold the results, so a change here needs a new index format.
 */

const LONGEST: u32 = 16;
const A = 0x61;
const E = 0x65;
const I = 0x69;
const L = 0x6c;
const O = 0x6f;
const S = 0x73;
const U = 0x75;
const W = 0x77;
const Y = 0x79;
const Z = 0x7a;
/** Endings, as they are loaded. */
const ED: u16 = 0x6465;
const ING: u32 = 0x676e69;

/** The stem, which may end in other letters than the word did. */
export const stemmed = memory.data(LONGEST + 16, 16);

/** A bit for each letter that is a vowel. A y counts as one after a consonant. */
let vowels: u32 = 0;

function positionsOf(word: v128, letter: i32): u32 {
  return i8x16.bitmask(i8x16.eq(word, i8x16.splat(<i8>letter)));
}

function letterAt(index: u32): i32 {
  return load<u8>(stemmed + index);
}

/** Porter's m: how often a consonant follows a vowel in the first `length` letters. */
function measure(length: u32): u32 {
  return popcnt(~vowels & (vowels << 1) & ((1 << length) - 1));
}

/** One syllable that ends in a consonant, a vowel and a consonant other than w, x or y: "hop", which may be "hope". */
function isShort(length: u32): bool {
  return (
    length > 2 && ((vowels >>> (length - 3)) & 7) == 2 && measure(length) == 1 && <u32>(letterAt(length - 1) - W) > 2
  );
}

export function canStem(length: u32): bool {
  return length >= 3 && length <= LONGEST;
}

/** Writes the stem of a word that `canStem` to `stemmed`, and gives its length. */
export function stem(at: usize, length: u32): u32 {
  const word = v128.load(at);
  v128.store(stemmed, word);
  const plain =
    positionsOf(word, A) | positionsOf(word, E) | positionsOf(word, I) | positionsOf(word, O) | positionsOf(word, U);
  vowels = plain | (positionsOf(word, Y) & ~((plain << 1) | 1));

  const before = letterAt(length - 2);
  if (letterAt(length - 1) == S && length > 3 && before != S && before != U && before != I) length--;

  const ending: u32 =
    load<u16>(stemmed + length - 2) == ED ? 2 : (load<u32>(stemmed + length - 3) & 0xffffff) == ING ? 3 : 0;
  const rest = length - ending;
  if (ending == 2 && letterAt(rest - 1) == E) {
    if (measure(rest - 1) > 0) length--;
  } else if (ending > 0 && rest > 1 && vowels & ((1 << rest) - 1)) {
    const last = letterAt(rest - 1);
    const isDoubled =
      rest > 3 && last == letterAt(rest - 2) && !(vowels & (1 << (rest - 1))) && last != L && last != S && last != Z;
    length = rest - <u32>isDoubled;
    if (!isDoubled && (isShort(rest) || (rest == 2 && measure(rest) == 1))) store<u8>(stemmed + length++, E);
  }

  const last = letterAt(length - 1);
  if (last == Y && vowels & (1 << (length - 1))) store<u8>(stemmed + length - 1, I);
  else if (last == E)
    length -= <u32>(letterAt(length - 2) == I || (length > 3 && measure(length - 1) > 0 && !isShort(length - 1)));
  else if (last == L) length -= <u32>(letterAt(length - 2) == L && measure(length) > 1);
  return length;
}
