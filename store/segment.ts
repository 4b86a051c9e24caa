/**
 * One file of a capture: WARC records, each a gzip member of its own. A member's header holds its two lengths in the
 * `sl` extra field, as Wget's do, so that a record can be read from its offset and a torn one is known at once.
 */
import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import { gunzipSync, gzipSync, type ZlibOptions } from 'node:zlib';

const PLAIN_HEADER_BYTES = 10;
/** Magic, deflate, FEXTRA, no time, fastest, any system; then 12 extra bytes, which are the 8 of `sl`. */
const HEADER = Buffer.from('1f8b08040000000004ff0c00736c0800', 'hex');
const HEADER_BYTES = HEADER.length + 8;
const READ_AHEAD_BYTES = 2 ** 20;
/** A record this small is mostly its headers, and hardly shrinks. */
const TINY_BYTES = 1024;

export interface Member {
  readonly offset: number;
  readonly end: number;
  readonly record: Buffer;
}

/** Records, or their members, end to end in a buffer that can be given to another thread. */
export interface Load {
  readonly space: ArrayBuffer;
  readonly start: number;
  readonly end: number;
  readonly lengths: readonly number[];
  /** Which are not worth compressing. */
  readonly stored: readonly boolean[];
}

/** The most by which a member can be longer than its record, by zlib's `deflateBound`. */
export const slackFor = (length: number): number => Math.ceil(length / 7) + HEADER_BYTES + 32;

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

/** Puts our header on a gzip stream, in a buffer, and gives the member's length. */
function writeMember(zipped: Buffer, recordBytes: number, target: Buffer, at: number): number {
  const length = HEADER_BYTES + zipped.length - PLAIN_HEADER_BYTES;
  target.set(zipped, at + HEADER_BYTES - PLAIN_HEADER_BYTES);
  target.set(HEADER, at);
  target.writeUInt32LE(length, at + HEADER.length);
  target.writeUInt32LE(recordBytes, at + HEADER.length + 4);
  return length;
}

export function memberOf(record: Buffer, options?: ZlibOptions): Buffer {
  const member = Buffer.allocUnsafe(record.length + slackFor(record.length));
  return member.subarray(0, writeMember(gzipSync(record, options), record.length, member, 0));
}

/** Replaces records by their members. They must start after the slack of them all, so that none is overwritten unread. */
export function packInPlace({ space, start, lengths, stored }: Load): Load {
  const bytes = Buffer.from(space);
  let [read, end] = [start, 0];
  const packed = lengths.map((length, at) => {
    const record = bytes.subarray(read, (read += length));
    const zipped = gzipSync(record, optionsFor(record, stored[at] || length < TINY_BYTES));
    const written = writeMember(zipped, length, bytes, end);
    end += written;
    return written;
  });
  return { space, start: 0, end, lengths: packed, stored };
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
  const memberWith = (spaces: number): Buffer => {
    const head = `WARC/1.1\r\nWARC-Type: metadata\r\nWARC-Record-ID: <urn:uuid:${randomUUID()}>\r\nWARC-Date: ${new Date().toISOString()}\r\n`;
    const record = Buffer.from(`${head}Content-Length: ${spaces}\r\n\r\n${' '.repeat(spaces)}\r\n\r\n`);
    return memberOf(record, { level: 0 });
  };
  const missing = length - memberWith(0).length;
  const member = memberWith(missing % 5);
  member.writeUInt32LE(length, HEADER.length);
  const filling = Buffer.alloc(missing - (missing % 5), '000000ffff', 'hex');
  return Buffer.concat([member.subarray(0, HEADER_BYTES), filling, member.subarray(HEADER_BYTES)]);
}

function unpack(member: Buffer): Buffer | undefined {
  try {
    return gunzipSync(member, { chunkSize: Math.min(member.readUInt32LE(HEADER.length + 4), 2 ** 25) + 64 });
  } catch {
    return undefined;
  }
}
