/** Text whose cells are separated by commas, tabs or the like. */
import { parse } from 'csv-parse/sync';
import { DowserError, messageOf } from '../../schemas/errors.js';

/** A row's cells, and the line on which it ends. */
export interface Line {
  readonly number: number;
  readonly cells: readonly string[];
}

const CURLY = /(?<=^|[,;，；|] ?)“([^“”"\n]*)”(?=[,;，；|]|$)/gm;

/** Spreadsheets quote the cells of a TSV file, and scripts do not: there, a quote that does not enclose a cell is text. */
const hasStrayQuotes = (tsv: string): boolean =>
  /(^|\t)"/m.test(tsv.replace(/(?<=^|\t)"[^"]*(""[^"]*)*"(?=\t|$)/gm, ''));

/** `lines` start at the header, which has `above` lines above it. */
export function splitCells(lines: readonly string[], above: number, delimiter: string, path: string): Line[] {
  if (delimiter === ' ') return lines.map((line, at) => ({ number: above + at + 1, cells: line.trim().split(/\s+/) }));
  const isTabbed = delimiter === '\t';
  const joined = lines.join('\n');
  const text = isTabbed || joined.includes('"') ? joined : joined.replace(CURLY, '"$1"');
  let records: { record: string[]; info: { lines: number } }[];
  try {
    records = parse(text, {
      delimiter,
      quote: !isTabbed || !hasStrayQuotes(text),
      info: true,
      relax_quotes: true,
      relax_column_count: true,
      ltrim: !isTabbed,
    }) as never;
  } catch (error) {
    throw new DowserError(`${path} cannot be read as a table: ${messageOf(error)}.`);
  }
  // A spreadsheet that expected another delimiter takes each line for one cell, and saves it in quotes.
  const [header] = records;
  if (header.record.length === 1 && header.record[0].includes(delimiter)) {
    const unquoted = records.map(({ record }) => record.join(delimiter));
    return splitCells(unquoted, above, delimiter, path);
  }
  return records.map(({ record, info }) => ({ number: above + info.lines, cells: record }));
}
