/**
 * Removing records from a capture. Cursors and indexes point into it, so each is overwritten by a blank record of the
 * same length. A list of them is on the disk meanwhile, so that a crash cannot leave one half erased.
 */
import { closeSync, existsSync, fdatasyncSync, openSync, readFileSync, rmSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { segmentsOf } from './capture-reader.js';
import { replaceFile } from './durable.js';
import { blankMember } from './segment.js';

/** A record's position, and the one after it. */
export type Span = readonly [number, number];

const listPath = (folder: string): string => join(folder, '.erasing');

export function erase(folder: string, spans: readonly Span[]): void {
  replaceFile(listPath(folder), JSON.stringify(spans));
  finishErasing(folder);
}

export function finishErasing(folder: string): void {
  if (!existsSync(listPath(folder))) return;
  const spans = JSON.parse(readFileSync(listPath(folder), 'utf8')) as Span[];
  for (const { path, start, size } of segmentsOf(folder)) {
    const within = spans.filter(([from]) => from >= start && from < start + size);
    if (within.length === 0) continue;
    const file = openSync(path, 'r+');
    try {
      for (const [from, to] of within) writeSync(file, blankMember(to - from), 0, to - from, from - start);
      fdatasyncSync(file);
    } finally {
      closeSync(file);
    }
  }
  rmSync(listPath(folder));
}
