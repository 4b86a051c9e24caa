/** The visits in other tools' archives: WARC and WACZ, from files or standard input. */
import { randomUUID } from 'node:crypto';
import { closeSync, createReadStream, createWriteStream, openSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { DowserError, messageOf } from '../../schemas/errors.js';
import type { Fetched } from '../../schemas/topics.js';
import type { Warn } from '../capture-reader.js';
import { parseRecord } from '../warc.js';
import { recordsOf, type Found } from './records.js';
import { Revisits } from './revisits.js';
import { Window } from './window.js';

export const STANDARD_INPUT = '-';

export const isArchivePath = (path: string): boolean => path === STANDARD_INPUT || /\.(warc(\.gz)?|wacz)$/i.test(path);

type Located = Found & { readonly file: string };

const ZIP_MAGIC = Buffer.from('PK\x03\x04', 'latin1');
const CHUNK_BYTES = 2 ** 20;

async function* warcRecords(file: string, window: Window): AsyncGenerator<Located> {
  let isWarc = false;
  let first: Located | undefined;
  for await (const found of recordsOf(window)) {
    // Damage is held back until a record shows that this is a WARC file at all.
    if (!isWarc && 'damage' in found) first ??= { ...found, file };
    else yield* [...(first && !isWarc ? [first] : []), { ...found, file }];
    isWarc ||= !('damage' in found);
  }
  if (first && !isWarc && 'damage' in first)
    throw new DowserError(`${file} cannot be read as WARC: ${first.damage}. Give a WARC or WACZ file.`);
}

/** A WACZ file is a ZIP file with WARC files in its `archive` folder. This closes the descriptor. */
async function* waczRecords(name: string, fd: number): AsyncGenerator<Located> {
  const { fromFdPromise } = await import('yauzl');
  const zip = await fromFdPromise(fd, { autoClose: false }).catch((error: unknown) => {
    closeSync(fd);
    throw new DowserError(`${name} cannot be read as WACZ: ${messageOf(error)}`, { cause: error });
  });
  try {
    let files = 0;
    for await (const entry of zip.eachEntry()) {
      if (!/(^|\/)archive\/.*\.warc(\.gz)?$/i.test(entry.fileName)) continue;
      files++;
      yield* warcRecords(`${entry.fileName} in ${name}`, new Window(await zip.openReadStreamPromise(entry)));
    }
    if (files === 0) throw new DowserError(`${name} is a ZIP file with no WARC file in a folder named archive.`);
  } finally {
    zip.close();
  }
}

/**
 * A ZIP file's table of contents is at its end, so one that comes through a pipe is first copied to the disk. The copy
 * loses its name at once, so that a process that is killed leaves nothing behind.
 */
async function* pipedWaczRecords(name: string, window: Window): AsyncGenerator<Located> {
  const path = join(tmpdir(), `dowser-${randomUUID()}.wacz`);
  const fd = openSync(path, 'wx+', 0o600);
  rmSync(path);
  await pipeline(window.from(0), createWriteStream('', { fd, autoClose: false })).catch((error: unknown) => {
    closeSync(fd);
    throw error;
  });
  yield* waczRecords(name, fd);
}

async function* recordsIn(paths: readonly string[]): AsyncGenerator<Located> {
  for (const path of paths) {
    const isPiped = path === STANDARD_INPUT;
    const name = isPiped ? 'Standard input' : path;
    const window = new Window(isPiped ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES }));
    try {
      if (!ZIP_MAGIC.equals(await window.read(0, ZIP_MAGIC.length))) yield* warcRecords(name, window);
      else yield* isPiped ? pipedWaczRecords(name, window) : waczRecords(name, openSync(path, 'r'));
    } finally {
      await window.close();
    }
  }
}

/** The visits in some archives, in order. `warn` is told of each damaged record, which is left out. */
export async function* readArchives(paths: readonly string[], warn: Warn): AsyncGenerator<Fetched> {
  const revisits = new Revisits();
  for await (const found of recordsIn(paths)) {
    if ('damage' in found) warn(`${found.file}: the record at byte ${found.offset} is left out: ${found.damage}.`);
    else {
      for (const fetched of revisits.resolve(found).flatMap((record) => parseRecord(record, found.offset) ?? []))
        yield found.cut && 'body' in fetched ? { ...fetched, truncated: true } : fetched;
    }
  }
  // An original that came long before its revisit is no longer in memory, so the files are read once more.
  if (revisits.unmatched.length === 0) return;
  for await (const found of recordsIn(paths.filter((path) => path !== STANDARD_INPUT))) {
    if (!('damage' in found)) yield* revisits.completedBy(found).flatMap((record) => parseRecord(record, 0) ?? []);
  }
  for (const url of revisits.unmatched)
    warn(`${url} is left out: it repeats a body that is in another archive. Give that file too.`);
}
