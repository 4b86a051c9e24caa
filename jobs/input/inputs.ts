/** Pages from wherever users keep them: files, folders, tables, WARC files and crawls. */
import { closeSync, openSync, readSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { decodeText } from '../../page/decode.js';
import { DowserError } from '../../schemas/errors.js';
import type { Fetched } from '../../schemas/topics.js';
import { isArchivePath, readArchives, STANDARD_INPUT } from '../../store/archive/index.js';
import { emitWarning } from '../../store/capture-reader.js';
import { isCrawlFolder } from '../../store/folder.js';
import { normalizeUrl, requestId } from '../../web/url.js';
import { parseAddress } from './addresses.js';
import { columnsNamed } from './columns.js';
import { filesIn } from './folders.js';
import { locate, statOf } from './paths.js';
import { readPageFile } from './saved-page.js';
import { isTablePath, readTableFile, rowsIn, type Row } from './table.js';
import { controlsOf } from '../folder/open-controls.js';
import { responseOf } from './response-of.js';

/** A page, and what names it to the user: its path, its address, or its place in a table. */
export interface Input {
  readonly origin: { readonly path?: string; readonly url?: string; readonly row?: string };
  readonly fetched: Fetched;
  /** Where the page's file is, if `origin` gives it relative to a table. */
  readonly file?: string;
}

const COLUMNS = columnsNamed('path', 'text', 'url', 'label');
/** Excel saves "Unicode text" as a .txt file with tabs, which is no page. */
const TABBED_HEADER = /^([^\t\r\n]{0,99}\t)+(path|text|url)[\t\r\n]|^(path|text|url)\t/i;

export const nameOf = ({ origin }: Input): string => origin.path ?? origin.row ?? origin.url ?? '';

export async function readRows(path: string): Promise<Row[]> {
  const rows = await rowsIn(await readTableFile(path), COLUMNS);
  if (!rows) throw new DowserError(`${path} has no header row, or keys, naming a column path, text or url.`);
  return rows;
}

function isTable(path: string): boolean {
  if (!/\.txt$/i.test(path)) return isTablePath(path);
  const start = Buffer.alloc(1024);
  const file = openSync(path, 'r');
  const length = readSync(file, start);
  closeSync(file);
  return TABBED_HEADER.test(decodeText(start.subarray(0, length)));
}

/** The pages of a table's rows, in order. Those given by address alone are fetched first. */
export async function* inputsOfRows(table: string, rows: readonly Row[]): AsyncGenerator<Input> {
  const remote = rows
    .filter(({ cells }) => !cells.path && !cells.text)
    .map(({ cells, place }) => {
      if (!cells.url) throw new DowserError(`${place} has no path, text or url.`);
      return parseAddress(cells.url, place);
    });
  const downloads = remote.length > 0 ? (await import('./download.js')).download(remote) : undefined;
  try {
    for (const { cells, place } of rows) {
      const { path, text, url } = cells;
      const address = (url && (normalizeUrl(url) ?? normalizeUrl(`http://${url}`))) || '';
      if (path) {
        const file = locate(path, dirname(table), place);
        yield { origin: { path, url }, file, fetched: readPageFile(file, address, place) };
      } else if (text) {
        yield { origin: { row: place, url }, fetched: responseOf(address, '', Buffer.from(`\ufeff${text}`)) };
      } else {
        yield { origin: { url }, fetched: (await downloads!.next()).value as Fetched };
      }
    }
  } finally {
    await downloads?.return(undefined);
  }
}

/** The visits in crawls' folders and in archives, robots.txt included. */
async function* readVisits(paths: readonly string[], warn = emitWarning): AsyncGenerator<Fetched> {
  for (const dir of paths.filter(isCrawlFolder)) {
    const controls = await controlsOf(dir);
    try {
      yield* controls.captured(warn);
    } finally {
      await controls.close();
    }
  }
  yield* readArchives(
    paths.filter((path) => !isCrawlFolder(path)),
    warn,
  );
}

const isArchive = (path: string): boolean => isCrawlFolder(path) || isArchivePath(path);

/** The visits in any INPUTs, to be kept. A page with no address gets that of its file, or of its row. */
export async function* readSources(paths: readonly string[], warn = emitWarning): AsyncGenerator<Fetched> {
  yield* readVisits(paths.filter(isArchive), warn);
  const fetchedAt = Date.now();
  for await (const { origin, file, fetched } of readInputs(paths.filter((path) => !isArchive(path)))) {
    const url = fetched.visit.url || pathToFileURL(file ?? origin.path ?? origin.row!).href;
    yield {
      ...fetched,
      visit: { ...fetched.visit, id: requestId(url), url, fetchedAt: fetched.visit.fetchedAt || fetchedAt },
    };
  }
}

/** The pages of each INPUT, in order. */
export async function* readInputs(paths: readonly string[]): AsyncGenerator<Input> {
  for (const path of paths) if (path !== STANDARD_INPUT) statOf(path);
  for (const path of paths) {
    if (isArchive(path)) {
      for await (const fetched of readVisits([path])) {
        if (fetched.visit.purpose !== 'robots') yield { origin: { url: fetched.visit.url }, fetched };
      }
    } else if (statOf(path).isDirectory()) {
      for await (const file of filesIn(path)) {
        if (isArchivePath(file)) yield* readInputs([file]);
        else yield { origin: { path: file }, fetched: readPageFile(file) };
      }
    } else if (isTable(path)) yield* inputsOfRows(path, await readRows(path));
    else yield { origin: { path }, fetched: readPageFile(path) };
  }
}
