/** Tables and lists as people and spreadsheets save them. */
import { readFile } from 'node:fs/promises';
import { parse } from 'csv-parse/sync';
import { decodeText } from '../page/decode.js';
import { DowserError, messageOf } from '../schemas/errors.js';

export interface Row {
  /** The file and line, for messages. */
  readonly place: string;
  /** The cells that are not blank, by their columns' names in lower case. */
  readonly cells: Readonly<Record<string, string | undefined>>;
}

const DELIMITERS = ['\t', ',', ';', '|'];
/** A title or notes may stand above the header. */
const HEADER_WITHIN_LINES = 20;

/** An empty line, a comment, or a bracket around the records. */
const NO_RECORD = /^\s*(#|\/\/|[[\]]?\s*$)/;

export const isTablePath = (path: string): boolean => /\.(csv|tsv|tab|jsonl|ndjson)$/i.test(path);

export const readText = async (path: string): Promise<string> => decodeText(await readFile(path));

export const linesOf = (text: string): string[] => text.split(/\r\n|\r|\n/);

const columnName = (cell: string): string => cell.replace(/^[\s"']+|[\s"']+$/g, '').toLowerCase();

const isScalar = (value: unknown): boolean => ['string', 'number', 'boolean'].includes(typeof value);

function rowOf(place: string, entries: readonly (readonly [string, unknown])[]): Row {
  const cells = entries
    .filter(([, value]) => [value].flat().every(isScalar))
    .map(([name, value]) => [columnName(name), [value].flat().join('; ').trim()]);
  return { place, cells: Object.fromEntries(cells.filter(([, value]) => value)) as Row['cells'] };
}

function jsonRows(path: string, text: string): Row[] {
  return linesOf(text).flatMap((line, index) => {
    const place = `${path}, line ${index + 1}`;
    try {
      return NO_RECORD.test(line) ? [] : rowOf(place, Object.entries(JSON.parse(line.replace(/,\s*$/, '')) as object));
    } catch (error) {
      throw new DowserError(
        `${place} is not a JSON object: ${messageOf(error)}. JSON Lines has one whole object a line.`,
      );
    }
  });
}

/** The first line, and the delimiter, that give the most of the known columns. */
function findHeader(text: string, known: readonly string[]): { line: number; delimiter: string } | undefined {
  let best: { line: number; delimiter: string; found: number } | undefined;
  for (const [line, header] of linesOf(text.slice(0, 2 ** 16))
    .slice(0, HEADER_WITHIN_LINES)
    .entries()) {
    for (const delimiter of DELIMITERS) {
      const found = new Set(
        header
          .split(delimiter)
          .map(columnName)
          .filter((name) => known.includes(name)),
      ).size;
      if (found > (best?.found ?? 0)) best = { line, delimiter, found };
    }
  }
  return best;
}

function delimitedRows(path: string, text: string, { line, delimiter }: { line: number; delimiter: string }): Row[] {
  const lines = linesOf(text).slice(line);
  const split = (quote: boolean): { record: string[]; info: { lines: number } }[] =>
    parse(lines.join('\n'), {
      delimiter,
      quote,
      info: true,
      relax_quotes: true,
      relax_column_count: true,
      ltrim: delimiter !== '\t',
    }) as never;
  // Spreadsheets quote the cells of a TSV file, and scripts do not: there, a quote that does not enclose a cell is text.
  const quoted =
    delimiter !== '\t' || !/(^|\t)"/m.test(lines.join('\n').replace(/(?<=^|\t)"([^"]|"")*"(?=\t|$)/gm, ''));
  let records: ReturnType<typeof split>;
  try {
    records = split(quoted);
  } catch (error) {
    throw new DowserError(`${path} cannot be read as a table: ${messageOf(error)}.`);
  }
  const [{ record: header }, ...body] = records;
  return body.flatMap(({ record, info }) => {
    const place = `${path}, line ${line + info.lines}`;
    if (record.slice(header.length).some((cell) => cell.trim())) {
      throw new DowserError(
        `${place} has more cells than the header. Put quotes around a cell that holds "${delimiter}".`,
      );
    }
    const repeatsHeader = record.join() === header.join();
    return repeatsHeader
      ? []
      : rowOf(
          place,
          header.map((name, column) => [name, record[column]]),
        );
  });
}

/** The rows of a CSV, TSV or JSON Lines table, without the empty ones; nothing if no header names a `known` column. */
export function parseTable(path: string, text: string, known: readonly string[]): Row[] | undefined {
  const firstLine = linesOf(text.slice(0, 2 ** 16)).find((line) => !NO_RECORD.test(line));
  const header = /^\s*\{/.test(firstLine ?? '') ? 'json' : findHeader(text, known);
  const rows = header === 'json' ? jsonRows(path, text) : header && delimitedRows(path, text, header);
  return rows?.filter(({ cells }) => Object.keys(cells).length > 0);
}
