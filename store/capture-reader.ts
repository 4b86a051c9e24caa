import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DowserError } from '../schemas/errors.js';
import type { Fetched } from '../schemas/topics.js';
import { membersOf } from './segment.js';
import { contentLengthOf, parseRecord, splitHead } from './warc.js';

/** A position counts the bytes of a whole capture, and each file is named for the position at which it starts. */
export interface Segment {
  readonly path: string;
  readonly start: number;
  readonly size: number;
}

/** A record's visit, if it has one, and the position after it. */
export interface Entry {
  readonly fetched: Fetched | undefined;
  readonly cursor: number;
}

export const segmentPath = (folder: string, start: number): string =>
  join(folder, `${String(start).padStart(15, '0')}.warc.gz`);

export function segmentsOf(folder: string): Segment[] {
  const names = readdirSync(folder).filter((name) => /^\d{15}\.warc\.gz$/.test(name));
  return names
    .sort()
    .map((name) => ({ path: join(folder, name), start: parseInt(name), size: statSync(join(folder, name)).size }));
}

export const syncMarkPath = (folder: string): string => join(folder, '.synced');

/** A position up to which the capture reached the disk. Only what lies beyond it can be torn. */
export const syncedPosition = (folder: string): number => Number(readFileSync(syncMarkPath(folder), 'utf8')) || 0;

export const damaged = (folder: string, position: number): DowserError =>
  new DowserError(`The capture in ${folder} is damaged or missing at byte ${position}. Restore it from a copy.`);

/** The records of a capture from a position on. It may be written meanwhile. */
export function* readCapture(folder: string, from = 0, to = Infinity): Generator<Entry> {
  const synced = syncedPosition(folder);
  let cursor = from;
  for (const { path, start, size } of segmentsOf(folder)) {
    const last = Math.min(to, start + size);
    if (last <= cursor) continue;
    if (start > cursor) break;
    for (const { offset, end, record } of membersOf(path, cursor - start, last - start)) {
      const { head, block } = splitHead(record, 'utf8')!;
      cursor = start + end;
      yield {
        fetched: parseRecord({ head, block: block.subarray(0, Number(contentLengthOf(head))) }, start + offset),
        cursor,
      };
    }
  }
  if (cursor < Math.min(synced, to)) throw damaged(folder, cursor);
}
