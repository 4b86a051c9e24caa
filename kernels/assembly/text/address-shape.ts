/**
 * Made-up words for how an address is built. In `spelling`, its host runs from `host` to `path`, and its steps, each
 * after a slash, from there to `end`.
 */
import { put, putAscii, putSpan, spelt, speltAt } from './spelling';

const SLASH: u32 = 0x2f;
const SPACE: u32 = 0x20;
const A: u32 = 0x61;
const ZERO: u32 = 0x30;

function next(byte: u32, from: u32, end: u32): u32 {
  while (from < end && speltAt(from) != byte) from++;
  return from;
}

function lastStep(path: u32, end: u32): u32 {
  while (end > path && speltAt(end - 1) != SLASH) end--;
  return end;
}

/** `a` for a letter, `0` for a digit, and else nothing. */
function classOf(byte: u32): u32 {
  return byte - A < 26 ? A : byte - ZERO < 10 ? ZERO : 0;
}

/** `a` for all that names are made of: those, and `_`, `%`, `+` and `-`. */
function roughClassOf(byte: u32): u32 {
  return classOf(byte) || byte == 0x5f || byte == 0x25 || byte == 0x2b || byte == 0x2d ? A : 0;
}

/** A span, with each run of bytes of one class as that class. */
function putPattern(from: u32, to: u32, isRough: bool): void {
  for (let previous: u32 = 0; from < to; from++) {
    const byte = speltAt(from);
    const kind = isRough ? roughClassOf(byte) : classOf(byte);
    if (kind == 0) put(byte);
    else if (kind != previous) put(kind);
    previous = kind;
  }
}

function endWord(slashes: u32): void {
  for (; slashes > 0; slashes--) put(SLASH);
  put(SPACE);
}

function putStep(label: string, from: u32, to: u32, below: u32): void {
  putAscii(label);
  // All users' folders are alike.
  putSpan(from, from < to && speltAt(from) == 0x7e ? from + 1 : to);
  endWord(below);
}

/** The last step, between a slash and a dollar sign. */
export function addAddressName(path: u32, end: u32): u32 {
  put(SLASH);
  putSpan(lastStep(path, end), end);
  putAscii('$');
  return spelt;
}

/** The path's depth, and each step and its pattern of letters and digits, with a `/` for each step below it. */
export function addAddressShape(host: u32, path: u32, end: u32, isFront: bool): u32 {
  const kind = isFront ? 'front' : 'inner';
  const label = isFront ? 'front:' : 'inner:';
  let depth: u32 = 0;
  for (let at = path; at < end; at++) depth += <u32>(speltAt(at) == SLASH);

  putAscii(kind);
  endWord(0);
  putAscii(kind);
  endWord(depth + 1);
  putAscii('host:');
  putSpan(host, next(0x2e, host, path));
  endWord(depth);
  putAscii(kind);
  putAscii('=');
  putPattern(lastStep(path, end), end, false);
  endWord(0);
  for (let from = path + 1, below = depth; below-- > 0;) {
    const to = next(SLASH, from, end);
    putStep(label, from, to, below);
    putStep('step:', from, to, below);
    putAscii('pattern:');
    putPattern(from, to, false);
    endWord(below);
    from = to + 1;
  }
  putAscii(label);
  put(SLASH);
  putPattern(path + 1, end, true);
  endWord(0);
  return spelt;
}
