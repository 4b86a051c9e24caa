/** Reading any tool's WARC file, compressed or not, as a stream. */
import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { DowserError, messageOf } from '../schemas/errors.js';
import type { Fetched } from '../schemas/topics.js';
import { MAX_BODY_BYTES } from '../web/message.js';
import { contentLengthOf, parseRecord, splitHead, type WarcRecord } from './warc.js';

const CHUNK_BYTES = 2 ** 20;
const MAX_HEAD_BYTES = 2 ** 20;
const MAX_BLOCK_BYTES = MAX_BODY_BYTES + MAX_HEAD_BYTES;

export const isWarcPath = (path: string): boolean => /\.warc(\.gz)?$/i.test(path);

async function bytesOf(path: string): Promise<AsyncIterable<Buffer>> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(2), 0, 2).finally(() => file.close());
  const stream = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  // The reader meets any error as it iterates.
  return buffer.readUInt16BE() === 0x1f8b
    ? pipeline(stream, createGunzip({ chunkSize: CHUNK_BYTES }), () => {})
    : stream;
}

/** Cuts a stream into records. Of a block over the limit only the start is kept. */
async function* recordsOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<WarcRecord & { cut: boolean }> {
  let unread: Buffer = Buffer.alloc(0);
  let record: { head: string; length: number; missing: number; parts: Buffer[] } | undefined;
  for await (const chunk of chunks) {
    unread = unread.length > 0 ? Buffer.concat([unread, chunk]) : chunk;
    for (;;) {
      if (!record) {
        let start = 0;
        while (unread[start] === 13 || unread[start] === 10) start++;
        unread = unread.subarray(start);
        if (!'WARC/'.startsWith(unread.toString('latin1', 0, 5)))
          throw new Error('a record does not start with "WARC/"');
        const split = splitHead(unread, 'utf8');
        if (!split && unread.length < MAX_HEAD_BYTES) break;
        const length = Number(split && contentLengthOf(split.head));
        if (!split || !(length >= 0)) throw new Error('a record has no Content-Length');
        record = { head: split.head, length, missing: length, parts: [] };
        unread = split.block;
      }
      const part = unread.subarray(0, record.missing);
      if (record.length - record.missing < MAX_BLOCK_BYTES) record.parts.push(part);
      record.missing -= part.length;
      unread = unread.subarray(part.length);
      if (record.missing > 0) break;
      yield { head: record.head, block: Buffer.concat(record.parts), cut: record.length > MAX_BLOCK_BYTES };
      record = undefined;
    }
  }
  if (record ?? unread.length > 0) throw new Error('it ends in the middle of a record');
}

/** The visits in a WARC file, in order. */
export async function* readWarc(path: string): AsyncGenerator<Fetched> {
  let count = 0;
  try {
    for await (const record of recordsOf(await bytesOf(path))) {
      const fetched = parseRecord(record, count++);
      if (fetched) yield record.cut && 'body' in fetched ? { ...fetched, truncated: true } : fetched;
    }
  } catch (error) {
    throw new DowserError(`${path} cannot be read as WARC after ${count} records: ${messageOf(error)}.`, {
      cause: error,
    });
  }
}
