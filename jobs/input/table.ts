/** Tables and lists as people and spreadsheets save them. */
import { DowserError } from '../../schemas/errors.js';
import { headingOf, valueOf, type Columns } from './columns.js';
import type { Line } from './delimited.js';
import { isMapping } from './json.js';
import { isJson, jsonRows } from './json-rows.js';
import { linesOf, readBytes, textOf } from './text.js';
import type { Sheet } from './workbook.js';

export interface Row {
  /** The file and line, for messages. */
  readonly place: string;
  /** The wanted cells that are not blank, by their columns' names. */
  readonly cells: Readonly<Record<string, string | undefined>>;
}

export interface TableFile {
  readonly path: string;
  /** For a workbook, a line a row with tabs between the cells, and then the addresses that its cells link to. */
  readonly text: string;
  readonly sheets?: readonly Sheet[];
}

const DELIMITERS = ['\t', ',', ';', '|', '，', '；'];
/** A title or notes may stand above the header. */
const HEADER_WITHIN_LINES = 20;
const TOTAL = /^((grand |sub-?)?totals?|合[计計]|[总總][计計和]|小[计計])[:：]?$/i;
const FIGURE = /^\P{L}*(\p{L}{1,5}\P{L}*)?$/u;
/** The line under a header in Markdown, or one that parts groups of rows. */
const RULE = /^\s*(:?[-=_]{2,}:?|:-:?|-:)?\s*$/;

export const isTablePath = (path: string): boolean => /\.([ct]sv|tab|jsonl?|ndjson|xls[xm]?|ods|numbers)$/i.test(path);

/** `place` says where the path was written, for the error. */
export async function readTableFile(path: string, place?: string): Promise<TableFile> {
  const bytes = await readBytes(path, place);
  const isZip = bytes.toString('latin1', 0, 4) === 'PK\x03\x04';
  const workbook = isZip ? await (await import('./workbook.js')).workbookIn(bytes, path) : undefined;
  if (!workbook) return { path, text: textOf(bytes, path) };
  const { sheets, links } = workbook;
  return {
    path,
    sheets,
    text: [...sheets.flatMap(({ rows }) => rows.map((row) => row.join('\t'))), ...links].join('\n'),
  };
}

const knownIn = (cells: readonly string[], columns: Columns): number =>
  new Set(columns(cells.map(headingOf)).filter(Boolean)).size;

/** The first of some candidates for the header that names the most columns, if it names any. */
function best<Header extends { readonly known: number }>(candidates: readonly Header[]): Header | undefined {
  const most = Math.max(1, ...candidates.map(({ known }) => known));
  return candidates.find(({ known }) => known === most);
}

function rowOf(place: string, names: readonly (string | undefined)[], values: readonly string[]): Row {
  const cells: Record<string, string> = {};
  for (const [column, name] of names.entries()) {
    const value = name && valueOf(values[column] ?? '');
    if (!value) continue;
    if (Object.hasOwn(cells, name) && cells[name] !== value)
      throw new DowserError(`${place} has two values for ${name}. Keep one column of that name.`);
    cells[name] = value;
  }
  return { place, cells };
}

/** A row such as "Total, 26". Beside a label, the word is an example like any other. */
function isTotals(values: readonly string[], { cells }: Row): boolean {
  const [first, ...rest] = values.map((value) => value.trim()).filter(Boolean);
  if (!TOTAL.test(first) || (cells.text && (cells.label ?? cells.wanted))) return false;
  return rest.every((value) => value.startsWith('=') || (FIGURE.test(value) && /\d/.test(value)));
}

/** The rows under a header, without those that only lay the table out. */
function rowsUnder([header, ...body]: readonly Line[], columns: Columns, where: string, delimiter?: string): Row[] {
  const headings = header.cells.map(headingOf);
  const names = columns(headings);
  return body.flatMap(({ number, cells }) => {
    const isComment = /^\s*#/.test(cells[0]) && cells.length !== headings.length;
    const isHeader = headings.every((heading, at) => heading === headingOf(cells[at]?.slice(0, 200) ?? ''));
    if (isComment || isHeader || cells.every((cell) => RULE.test(cell))) return [];
    if (cells.slice(headings.length).some((cell) => cell.trim())) {
      const advice =
        delimiter === ' ' ? 'Put tabs between the cells' : `Put quotes around a cell that holds "${delimiter}"`;
      throw new DowserError(`${where} ${number} has more cells than the header. ${advice}.`);
    }
    const row = rowOf(`${where} ${number}`, names, cells);
    return isTotals(cells, row) ? [] : row;
  });
}

async function delimitedRows({ path, text }: TableFile, columns: Columns): Promise<Row[] | undefined> {
  const top = linesOf(text.slice(0, 2 ** 16)).slice(0, HEADER_WITHIN_LINES);
  const header = best([
    ...top.flatMap((line, at) => DELIMITERS.map((by) => ({ at, by, known: knownIn(line.split(by), columns) }))),
    // Spaces part the cells only if each word is a column, as any title has spaces.
    ...top.map((line, at) => {
      const words = line.trim().split(/\s+/);
      return { at, by: ' ', known: knownIn(words, columns) === words.length ? words.length : 0 };
    }),
  ]);
  if (!header) return undefined;
  const { splitCells } = await import('./delimited.js');
  const lines = splitCells(linesOf(text).slice(header.at), header.at, header.by, path);
  return rowsUnder(lines, columns, `${path}, line`, header.by);
}

function sheetRows(path: string, sheets: readonly Sheet[], columns: Columns): Row[] | undefined {
  const headers = sheets.flatMap((sheet) => {
    const top = sheet.rows.slice(0, HEADER_WITHIN_LINES);
    return best(top.map((cells, at) => ({ sheet, at, known: knownIn(cells, columns) }))) ?? [];
  });
  const header = best(headers);
  if (!header) return undefined;
  const rivals = headers.filter(({ known }) => known === header.known).map(({ sheet }) => `"${sheet.name}"`);
  if (rivals.length > 1)
    throw new DowserError(
      `${path} has a table on each of the sheets ${rivals.join(', ')}. Save the one to read as CSV.`,
    );
  const lines = header.sheet.rows.map((cells, at) => ({ number: at + 1, cells })).slice(header.at);
  return rowsUnder(lines, columns, `${path}, row`);
}

const isScalar = (value: unknown): boolean => ['string', 'number', 'boolean'].includes(typeof value);

function objectRows({ path, text }: TableFile, columns: Columns): Row[] | undefined {
  const rows = jsonRows(text, path).flatMap(({ place, value }) => {
    if (!isMapping(value)) throw new DowserError(`${place} is not a JSON object.`);
    const entries = Object.entries(value).filter(([, cell]) => [cell].flat().every(isScalar));
    const values = entries.map(([, cell]) => [cell].flat().join('; '));
    return values.some((cell) => cell.trim())
      ? rowOf(place, columns(entries.map(([key]) => headingOf(key))), values)
      : [];
  });
  return rows.some(({ cells }) => Object.keys(cells).length > 0) ? rows : undefined;
}

/** The rows of a table, without the empty ones; or nothing, if no header names one of the columns. */
export async function rowsIn(file: TableFile, columns: Columns): Promise<Row[] | undefined> {
  if (file.sheets) return sheetRows(file.path, file.sheets, columns);
  return isJson(file.text) ? objectRows(file, columns) : delimitedRows(file, columns);
}
