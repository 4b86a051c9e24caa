/** Cutting any tool's WARC, compressed or not, into records. Damage is reported, and the rest is read. */
import { MAX_BODY_BYTES } from '../../web/message.js';
import { contentLengthOf, splitHead, type WarcRecord } from '../warc.js';
import { GZIP_MAGIC, piecesOf, type Piece } from './gzip-members.js';
import { Window } from './window.js';

/** `offset` is that of the record or, in a compressed file, of its gzip member. */
export type Found = { readonly offset: number } & (
  | (WarcRecord & { /** The block was over the limit, and only its start is kept. */ readonly cut: boolean })
  | { readonly damage: string }
);

const MAX_HEAD_BYTES = 2 ** 20;
const MAX_BLOCK_BYTES = MAX_BODY_BYTES + MAX_HEAD_BYTES;
const RECORD_START = Buffer.from('WARC/');
const VERSION_LINE = /^WARC\/\d\.\d+\r?\n/;

async function headAt(window: Window, offset: number): Promise<{ head: string; blockAt: number } | undefined> {
  for (const length of [2 ** 12, MAX_HEAD_BYTES]) {
    const bytes = await window.read(offset, length);
    if (!VERSION_LINE.test(bytes.toString('latin1', 0, 16))) break;
    const split = splitHead(bytes, 'utf8');
    if (split) return { head: split.head, blockAt: offset + bytes.length - split.block.length };
  }
  return undefined;
}

/** Where the next record should start: writers differ in how many line ends they put between two. */
async function pastLineEnds(window: Window, offset: number): Promise<number> {
  const gap = /^[\r\n\0]*/.exec((await window.read(offset, 512)).toString('latin1'))![0].length;
  return gap === 512 ? pastLineEnds(window, offset + gap) : offset + gap;
}

/** The record at an offset and the offset after it, or what is wrong with it. */
async function recordAt(window: Window, offset: number): Promise<[Found, number] | string> {
  const { head, blockAt = 0 } = (await headAt(window, offset)) ?? {};
  if (!head) return 'it does not start as a WARC record does';
  const length = Number(contentLengthOf(head));
  if (!Number.isSafeInteger(length) || length < 0) return 'it has no Content-Length';
  const block = await window.read(blockAt, Math.min(length, MAX_BLOCK_BYTES));
  const cut = length > MAX_BLOCK_BYTES;
  for (let at = blockAt + block.length; at < blockAt + length; at += MAX_HEAD_BYTES) {
    if ((await window.read(at, 1)).length === 0) break;
    window.release(at);
  }
  if ((await window.read(blockAt + length - 1, 1)).length === 0) return 'it is shorter than its Content-Length';
  const end = await pastLineEnds(window, blockAt + length);
  const next = await window.read(end, RECORD_START.length);
  // Damage right after a record that ends in good order is the next record's.
  if (end - blockAt - length < 4 && !RECORD_START.subarray(0, next.length).equals(next))
    return 'its Content-Length is wrong';
  return [{ offset, head, block, cut }, end];
}

async function* plainRecords(window: Window): AsyncGenerator<Found> {
  let offset: number | undefined = await pastLineEnds(window, 0);
  while (offset !== undefined && (await window.read(offset, 1)).length > 0) {
    window.release(offset);
    const found = await recordAt(window, offset);
    if (typeof found === 'string') {
      yield { offset, damage: found };
      do offset = await window.find(RECORD_START, offset + 1);
      while (offset !== undefined && !(await headAt(window, offset)));
    } else {
      yield found[0];
      offset = found[1];
    }
  }
}

/** Most gzip members start a record, and so end any that came before. Tools such as bgzip cut a file anywhere. */
const goesOn = (piece: Piece): boolean =>
  'content' in piece && !(piece.opens && VERSION_LINE.test(piece.content.toString('latin1', 0, 16)));

async function* compressedRecords(window: Window): AsyncGenerator<Found> {
  const pieces = piecesOf(window);
  let next = await pieces.next();
  async function* run(): AsyncGenerator<Buffer> {
    while (!next.done && 'content' in next.value) {
      yield next.value.content;
      next = await pieces.next();
      if (next.done || !goesOn(next.value)) return;
    }
  }

  let reported: number | undefined;
  while (!next.done) {
    const { offset } = next.value;
    if ('damage' in next.value) {
      if (offset !== reported) yield next.value;
      next = await pieces.next();
      continue;
    }
    for await (const found of plainRecords(new Window(run()))) {
      reported = 'damage' in found ? offset : undefined;
      yield { ...found, offset };
    }
  }
}

export async function* recordsOf(window: Window): AsyncGenerator<Found> {
  yield* GZIP_MAGIC.equals(await window.read(0, GZIP_MAGIC.length)) ? compressedRecords(window) : plainRecords(window);
}
