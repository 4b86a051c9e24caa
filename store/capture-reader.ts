import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DowserError } from '../schemas/errors.js';
import type { Fetched, Visit } from '../schemas/topics.js';
import { membersOf, nextMember } from './segment.js';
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
export const syncedPosition = (folder: string): number =>
  existsSync(syncMarkPath(folder))
    ? Number(readFileSync(syncMarkPath(folder), 'utf8')) || 0
    : endOfWholeRecords(folder);

/** A copy of a capture may lack its hidden mark. */
function endOfWholeRecords(folder: string): number {
  const last = segmentsOf(folder).at(-1);
  let whole = 0;
  if (last) for (const { end } of membersOf(last.path, 0, last.size)) whole = end;
  return (last?.start ?? 0) + whole;
}

export const damaged = (folder: string, position: number): DowserError =>
  new DowserError(`The capture in ${folder} is damaged or missing at byte ${position}. Restore it from a copy.`);

export type Warn = (message: string) => void;

export const emitWarning: Warn = (message) => process.emitWarning(message);

function visitIn(record: Buffer, position: number): Fetched | undefined {
  const { head, block } = splitHead(record, 'utf8')!;
  return parseRecord({ head, block: block.subarray(0, Number(contentLengthOf(head))) }, position);
}

/** The records of a capture from a position on. It may be written meanwhile. A damaged record is named to `warn`. */
export function* readCapture(folder: string, from = 0, to = Infinity, warn = emitWarning): Generator<Entry> {
  const synced = syncedPosition(folder);
  let cursor = from;
  for (const { path, start, size } of segmentsOf(folder)) {
    const last = Math.min(to, start + size);
    if (start > cursor) break;
    while (cursor < last) {
      for (const { offset, end, record } of membersOf(path, cursor - start, last - start))
        yield { fetched: visitIn(record, start + offset), cursor: (cursor = start + end) };
      if (cursor >= Math.min(last, synced)) break;
      warn(`${path}: the record at byte ${cursor - start} is left out: it is damaged.`);
      yield { fetched: undefined, cursor: (cursor = start + nextMember(path, cursor - start + 1, last - start)) };
    }
  }
  if (cursor < Math.min(synced, to)) throw damaged(folder, cursor);
}

/** One visit, unless it has been erased. */
export function visitAt(folder: string, { id, position }: Pick<Visit, 'id' | 'position'>): Fetched | undefined {
  const segment = segmentsOf(folder).findLast(({ start }) => start <= position);
  const [member] = segment ? membersOf(segment.path, position - segment.start, segment.size, 0) : [];
  const fetched = member && visitIn(member.record, position);
  return fetched?.visit.id === id ? fetched : undefined;
}
