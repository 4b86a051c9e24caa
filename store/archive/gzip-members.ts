/** Reading gzip a member at a time. zlib's own reader neither says where a member starts nor goes on after a bad one. */
import { crc32, createInflateRaw } from 'node:zlib';
import { codeOf, messageOf } from '../../schemas/errors.js';
import type { Window } from './window.js';

export const GZIP_MAGIC = Buffer.from([0x1f, 0x8b, 8]);

/** Deflate expands at most about a thousandfold, which bounds what one slice can give. */
const SLICE_BYTES = 2 ** 15;
/** A member up to this size is checked before any of it is given. A larger one is a whole file, or a record over the limit. */
const CHECKED_BYTES = 2 ** 24;
const FLAGS = { headerCrc: 2, extra: 4, name: 8, comment: 16 };

/** RFC 1952. */
async function headerLength(window: Window, offset: number): Promise<number> {
  const header = await window.read(offset, 12);
  if (header.length < 12 || GZIP_MAGIC.compare(header, 0, 3) !== 0) throw new Error('it is not gzip');
  const flags = header[3];
  let length = flags & FLAGS.extra ? 12 + header.readUInt16LE(10) : 10;
  for (const text of [FLAGS.name, FLAGS.comment])
    if (flags & text) length += (await window.read(offset + length, 4096)).indexOf(0) + 1;
  return length + (flags & FLAGS.headerCrc);
}

/** The content of the member at an offset. It returns the offset after the member, and throws if that is damaged. */
async function* inflateMember(window: Window, start: number): AsyncGenerator<Buffer, number> {
  const first = start + (await headerLength(window, start));
  const inflater = createInflateRaw({ chunkSize: 2 ** 16 });
  const pieces: Buffer[] = [];
  let [held, checksum, given] = [0, 0, 0];
  const take = (piece: Buffer): void => {
    held += piece.length;
    checksum = crc32(piece, checksum);
    pieces.push(piece);
  };
  inflater.on('data', take);
  try {
    // The inflater takes no byte beyond the end of its stream.
    while (inflater.bytesWritten === given) {
      const slice = await window.read(first + given, SLICE_BYTES);
      if (slice.length === 0) throw new Error('the file ends within it');
      given += slice.length;
      await new Promise((done, fail) => inflater.removeAllListeners('error').once('error', fail).write(slice, done));
      while (inflater.read() !== null);
      if (held < CHECKED_BYTES) continue;
      yield* pieces.splice(0);
      window.release(first + inflater.bytesWritten);
    }
  } catch (error) {
    // A file compressed as a whole and cut short still holds good records. Each is checked against its own length.
    yield* pieces.splice(0, codeOf(error) ? 0 : Infinity);
    throw error;
  } finally {
    inflater.destroy();
  }
  const end = first + inflater.bytesWritten;
  const trailer = await window.read(end, 8);
  if (trailer.length < 8 || trailer.readUInt32LE() !== checksum) throw new Error('it fails its checksum');
  yield* pieces;
  return end + 8;
}

/** Some of a member's content, with whether it `opens` the member; or what is wrong with a member. */
export type Piece = { readonly offset: number } & (
  { readonly content: Buffer; readonly opens: boolean } | { readonly damage: string }
);

export async function* piecesOf(window: Window): AsyncGenerator<Piece> {
  // Compressed data may hold the magic by chance, so only the first failure of a search is reported.
  let searching = false;
  let offset: number | undefined = 0;
  while (offset !== undefined && (await window.read(offset, 1)).length > 0) {
    window.release(offset);
    try {
      const member = inflateMember(window, offset);
      let next = await member.next();
      for (let opens = true; !next.done; opens = false, next = await member.next())
        yield { offset, content: next.value, opens };
      [offset, searching] = [next.value, false];
    } catch (error) {
      if (codeOf(error)?.startsWith('Z_') === false) throw error;
      if (!searching) yield { offset, damage: messageOf(error) };
      [offset, searching] = [await window.find(GZIP_MAGIC, offset + 1), true];
    }
  }
}
