// Finds the numbers that stand in tables, whether marked up as such or only typed in columns.

const TAB: u32 = 0x09;
const NEWLINE: u32 = 0x0a;
/** A line is a row if it has a number in each so many bytes. One without numbers may be as long, and not end a table. */
const BYTES_A_NUMBER: u32 = 32;
/** Rows without cells are a table once they hold so many numbers. An address or a date holds fewer. */
const LEAST_NUMBERS: u32 = 10;

/** The finaliser of SplitMix64. */
export function mix(bits: u64): u64 {
  bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >>> 31);
}

function isDigit(at: usize): bool {
  return <u32>load<u8>(at) - 0x30 < 10;
}

/** One of `,-./:` between digits, as in a decimal, a date or a time. */
function isJoint(at: usize): bool {
  return (<u32>load<u8>(at) - 0x2c < 4 || load<u8>(at) == 0x3a) && isDigit(at + 1);
}

/** The next digit, tab or line break. */
function nextStop(at: usize): usize {
  while (true) {
    const bytes = v128.load(at);
    const digits = i8x16.lt_u(i8x16.sub(bytes, i8x16.splat(0x30)), i8x16.splat(10));
    const breaks = i8x16.lt_u(i8x16.sub(bytes, i8x16.splat(<i8>TAB)), i8x16.splat(2));
    const stops = i8x16.bitmask(v128.or(digits, breaks));
    if (stops != 0) return at + ctz(stops);
    at += 16;
  }
}

/**
 * A hash of the numbers in a text's tables, in order; 0 if it has none. The text is UTF-8 and must end with a line
 * break. One byte is read before it, and up to 16 past it.
 */
export function digestFigures(text: usize, bytes: u32): u64 {
  let digest: u64 = 0;
  let run: u64 = 0;
  let numbersInRun: u32 = 0;
  let ordinal: u32 = 0;
  for (let at = text; at < text + bytes; at++) {
    const start = at;
    let line: u64 = 0;
    let numbers: u32 = 0;
    let hasCells = false;
    let value: u32 = 0;
    while (load<u8>((at = inline.always(nextStop(at)))) != NEWLINE) {
      if (load<u8>(at) == TAB) {
        hasCells = true;
        at++;
        continue;
      }
      numbers++;
      line = mix(line + 1 + <u64>(load<u8>(at - 1) == 0x2d));
      for (value = 0; isDigit(at) || isJoint(at); at++) {
        line = line * 31 + load<u8>(at);
        value = value * 10 + load<u8>(at) - 0x30;
      }
    }
    const isRow = <u32>(at - start) <= BYTES_A_NUMBER * max(numbers, 1);
    if (hasCells && numbers > 0) digest = mix(digest ^ line);
    else if (isRow && numbers > 0) {
      run = mix(run ^ line);
      // Lines that only count upward are a list.
      if (numbers > 1 || value != ordinal + 1) numbersInRun += numbers;
      ordinal = value;
      if (numbersInRun >= LEAST_NUMBERS) digest = mix(digest ^ run);
    } else if (!isRow) {
      run = 0;
      numbersInRun = 0;
    }
  }
  return digest;
}
