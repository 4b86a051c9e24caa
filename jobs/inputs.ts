/** Pages from wherever users keep them: files, folders, tables, WARC files and crawls. */
import { readdir } from 'node:fs/promises';
import { existsSync, readFileSync, statSync, type Stats } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { codeOf, DowserError, messageOf } from '../schemas/errors.js';
import type { Fetched, Response } from '../schemas/topics.js';
import { isArchivePath, readArchives, STANDARD_INPUT } from '../store/archive/index.js';
import { emitWarning } from '../store/capture-reader.js';
import { isCrawlFolder } from '../store/folder.js';
import { splitHead } from '../store/warc.js';
import { MAX_BODY_BYTES } from '../web/message.js';
import { normalizeUrl, requestId } from '../web/url.js';
import { controlsOf } from './open-controls.js';
import { parseAddress } from './seeds.js';
import { isTablePath, parseTable, readText, type Row } from './table.js';

/** A page, and what names it to the user: its path, its address, or its place in a table. */
export interface Input {
  readonly origin: { readonly path?: string; readonly url?: string; readonly row?: string };
  readonly fetched: Fetched;
  /** Where the page's file is, if `origin` gives it relative to a table. */
  readonly file?: string;
}

const PAGE_COLUMNS = ['path', 'text', 'url'];
const LABEL_COLUMNS = ['label', 'class'];
/** What operating systems and editors leave in folders. */
const LITTER = /^(\.|~\$|__MACOSX$|Thumbs\.db$|desktop\.ini$)/i;
const SAVED_HEADERS = /^(HTTP\/\d.*\r?\n)?([\w -]+:.*\r?\n)+$/;

export const nameOf = ({ origin }: Input): string => origin.path ?? origin.row ?? origin.url ?? '';

export function statOf(path: string, place?: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    const cause = codeOf(error) === 'ENOENT' ? 'does not exist' : `cannot be read (${messageOf(error)})`;
    throw new DowserError(`${place ? `${place}: ` : ''}${path} ${cause}.`, { cause: error });
  }
}

export function responseOf(url: string, headers: string, body: Buffer, truncated = false): Response {
  const visit = { id: requestId(url), url, purpose: 'page', fetchedAt: 0, depth: 0, position: 0 } as const;
  return { visit, head: `HTTP/1.1 200 OK\r\n${headers}`, body, truncated };
}

/** A file's page. HTTP headers saved above it, as by `curl -i`, are not part of it. */
export function readPageFile(path: string, url = '', place?: string): Response {
  const stats = statOf(path, place);
  if (stats.isDirectory()) throw new DowserError(`${place ? `${place}: ` : ''}${path} is a folder, not a page.`);
  if (stats.size > MAX_BODY_BYTES) return responseOf(url, '', Buffer.alloc(0), true);
  const bytes = readFileSync(path);
  const saved = splitHead(bytes, 'latin1');
  const hasHeaders = saved && /^(HTTP\/\d|content-type:|server:)/im.test(saved.head) && SAVED_HEADERS.test(saved.head);
  const type = /^\.x?html?$/i.test(extname(path)) ? 'Content-Type: text/html\r\n' : '';
  return hasHeaders ? responseOf(url, saved.head + type, saved.block) : responseOf(url, type, bytes);
}

/** What a folder holds, in the order that a person would list it. */
export async function namesIn(folder: string): Promise<string[]> {
  const names = (await readdir(folder)).filter((name) => !LITTER.test(name));
  return names.sort(new Intl.Collator('en', { numeric: true }).compare);
}

async function* filesIn(folder: string): AsyncGenerator<string> {
  for (const name of await namesIn(folder)) {
    const path = join(folder, name);
    if (statOf(path).isDirectory()) yield* filesIn(path);
    else yield path;
  }
}

export async function readRows(path: string): Promise<Row[]> {
  const rows = parseTable(path, await readText(path), [...PAGE_COLUMNS, ...LABEL_COLUMNS]);
  if (!rows)
    throw new DowserError(`${path} has no header row with a column named path, text or url, and is not JSON Lines.`);
  return rows;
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
        const asWritten = resolve(dirname(table), path);
        const file = existsSync(asWritten) ? asWritten : resolve(dirname(table), path.replaceAll('\\', '/'));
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
    } else if (isTablePath(path)) yield* inputsOfRows(path, await readRows(path));
    else yield { origin: { path }, fetched: readPageFile(path) };
  }
}
