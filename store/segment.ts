/**
 * One file of a capture: WARC records, each a gzip member of its own. A member's header holds its two lengths in the
 * `sl` extra field, as Wget's do, so that a record can be read from its offset and a torn one is known at once.
 */
import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import { promisify } from 'node:util';
import { gunzipSync, gzip, gzipSync, type ZlibOptions } from 'node:zlib';

const PLAIN_HEADER_BYTES = 10;
/** Magic, deflate, FEXTRA, no time, fastest, any system; then 12 extra bytes, which are the 8 of `sl`. */
const HEADER = Buffer.from('1f8b08040000000004ff0c00736c0800', 'hex');
const HEADER_BYTES = HEADER.length + 8;
const READ_AHEAD_BYTES = 2 ** 20;
/** Below this, handing a record to another thread costs more than compressing it. */
const BACKGROUND_BYTES = 32 * 1024;
/** A record this small is mostly its headers, and hardly shrinks. */
const TINY_BYTES = 1024;
const SPARE_BYTES = 2 ** 19;
const MAX_SPARES = 64;

const gzipInBackground = promisify(gzip);

export interface Member {
  readonly offset: number;
  readonly end: number;
  readonly record: Buffer;
}

/** Buffers to join a record's pieces in. They are used again, because new memory costs more than filling it does. */
const spares: Buffer[] = [];

export const lengthOf = (pieces: readonly Uint8Array[]): number => pieces.reduce((sum, piece) => sum + piece.length, 0);

/** A small record gets a small compressor, which is quicker to set up. */
function optionsFor({ length }: Buffer, store: boolean): ZlibOptions {
  const windowBits = Math.max(10, Math.min(15, Math.ceil(Math.log2(length))));
  return {
    level: store ? 0 : 1,
    windowBits,
    memLevel: windowBits < 15 ? windowBits - 7 : 9,
    chunkSize: (store ? length : length >> 1) + 512,
  };
}

function withLengths(zipped: Buffer, recordBytes: number): Buffer[] {
  const header = Buffer.allocUnsafe(HEADER_BYTES);
  header.set(HEADER);
  header.writeUInt32LE(HEADER_BYTES + zipped.length - PLAIN_HEADER_BYTES, HEADER.length);
  header.writeUInt32LE(recordBytes, HEADER.length + 4);
  return [header, zipped.subarray(PLAIN_HEADER_BYTES)];
}

export function packNow(record: Buffer): Buffer[] {
  return withLengths(gzipSync(record), record.length);
}

/** A record's pieces as those of a member. With `store`, it is not worth compressing. */
export async function pack(pieces: readonly Uint8Array[], store: boolean): Promise<Buffer[]> {
  const length = lengthOf(pieces);
  const space = length > SPARE_BYTES ? Buffer.allocUnsafe(length) : (spares.pop() ?? Buffer.allocUnsafe(SPARE_BYTES));
  const record = space.subarray(0, length);
  let at = 0;
  for (const piece of pieces) record.set(piece, (at += piece.length) - piece.length);

  const options = optionsFor(record, store || length < TINY_BYTES);
  const zipped =
    store || length < BACKGROUND_BYTES ? gzipSync(record, options) : await gzipInBackground(record, options);
  if (space.length === SPARE_BYTES && spares.length < MAX_SPARES) spares.push(space);
  return withLengths(zipped, length);
}

/** The members of a file from `offset` to `size`. It stops early at one that is incomplete or fails its checksum. */
export function* membersOf(
  path: string,
  offset: number,
  size: number,
  readAhead = READ_AHEAD_BYTES,
): Generator<Member> {
  const file = openSync(path, 'r');
  let ahead = Buffer.alloc(0);
  const has = (bytes: number): boolean => {
    if (ahead.length < bytes && offset + bytes <= size) {
      ahead = Buffer.allocUnsafe(Math.min(Math.max(bytes, readAhead), size - offset));
      ahead = ahead.subarray(0, readSync(file, ahead, 0, ahead.length, offset));
    }
    return ahead.length >= bytes;
  };
  try {
    while (has(HEADER_BYTES) && HEADER.compare(ahead, 0, HEADER.length) === 0) {
      const length = ahead.readUInt32LE(HEADER.length);
      const record = length > HEADER_BYTES && has(length) && unpack(ahead.subarray(0, length));
      if (!record) return;
      yield { offset, end: offset + length, record };
      offset += length;
      ahead = ahead.subarray(length);
    }
  } finally {
    closeSync(file);
  }
}

/** Where the first sound member from `offset` on starts, or else `size`. */
export function nextMember(path: string, offset: number, size: number): number {
  const file = openSync(path, 'r');
  const bytes = Buffer.allocUnsafe(READ_AHEAD_BYTES + HEADER.length);
  try {
    while (offset < size) {
      const found = bytes.subarray(0, readSync(file, bytes, 0, bytes.length, offset)).indexOf(HEADER);
      const [member] = found < 0 ? [] : membersOf(path, offset + found, size, 0);
      if (member) return member.offset;
      offset += found < 0 ? READ_AHEAD_BYTES : found + 1;
    }
    return size;
  } finally {
    closeSync(file);
  }
}

/** A member of a given length, whose record says nothing. Empty deflate blocks, of five bytes each, fill it out. */
export function blankMember(length: number): Buffer {
  const memberWith = (spaces: number): Buffer[] => {
    const head = `WARC/1.1\r\nWARC-Type: metadata\r\nWARC-Record-ID: <urn:uuid:${randomUUID()}>\r\nWARC-Date: ${new Date().toISOString()}\r\n`;
    const record = Buffer.from(`${head}Content-Length: ${spaces}\r\n\r\n${' '.repeat(spaces)}\r\n\r\n`);
    return withLengths(gzipSync(record, { level: 0 }), record.length);
  };
  const missing = length - lengthOf(memberWith(0));
  const [header, rest] = memberWith(missing % 5);
  header.writeUInt32LE(length, HEADER.length);
  return Buffer.concat([header, Buffer.alloc(missing - (missing % 5), '000000ffff', 'hex'), rest]);
}

function unpack(member: Buffer): Buffer | undefined {
  try {
    return gunzipSync(member, { chunkSize: Math.min(member.readUInt32LE(HEADER.length + 4), 2 ** 25) + 64 });
  } catch {
    return undefined;
  }
}
