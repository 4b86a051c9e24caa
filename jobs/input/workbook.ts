/** Excel's .xlsx files. */
import { text } from 'node:stream/consumers';
import readWorkbook from 'read-excel-file/node';
import { fromBufferPromise, type Entry } from 'yauzl';
import { DowserError, messageOf } from '../../schemas/errors.js';

export interface Sheet {
  readonly name: string;
  readonly rows: readonly (readonly string[])[];
}

export interface Workbook {
  readonly sheets: readonly Sheet[];
  /** The web addresses that its cells link to, whatever they show. */
  readonly links: readonly string[];
}

/** In a sheet's relationships, or in a formula. */
const LINK = /(?:Target="|HYPERLINK\((?:"|&quot;))(https?:[^"<]*?)(?:"|&quot;)/g;
const FILLED_CELL = /<c r="([A-Z]+)(\d+)"[^<>]*><[vif]/g;
/** All of it is unpacked in memory, with the empty cells between the filled ones. */
const MAX_UNPACKED_BYTES = 2 ** 28;
const MAX_CELLS = 30_000_000;

function checkExtent(sheet: string): void {
  let [width, height] = [0, 0];
  for (const [, letters, row] of sheet.matchAll(FILLED_CELL)) {
    width = Math.max(
      width,
      [...letters].reduce((column, letter) => 26 * column + parseInt(letter, 36) - 9, 0),
    );
    height = Math.max(height, Number(row));
  }
  if (width * height > MAX_CELLS)
    throw new Error(`a sheet spans ${height} rows and ${width} columns, which is too much`);
}

function textOf(cell: unknown): string {
  if (cell instanceof Date) return Number.isNaN(cell.getTime()) ? '' : cell.toISOString().replace('T00:00:00.000Z', '');
  return cell === null ? '' : `${cell as string | number | boolean}`;
}

/** The workbook in a ZIP archive, if it is one. A formula gives the value that was saved with it. */
export async function workbookIn(bytes: Buffer, path: string): Promise<Workbook | undefined> {
  try {
    const zip = await fromBufferPromise(bytes);
    const entries: Entry[] = [];
    for await (const entry of zip.eachEntry()) entries.push(entry);
    if (!entries.some(({ fileName }) => fileName === 'xl/workbook.xml')) return undefined;
    if (entries.reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0) > MAX_UNPACKED_BYTES)
      throw new Error(`it unpacks to over ${MAX_UNPACKED_BYTES / 2 ** 20} MB`);
    const links: string[] = [];
    for (const entry of entries.filter(({ fileName }) => fileName.startsWith('xl/worksheets/'))) {
      const xml = await text(await zip.openReadStreamPromise(entry));
      checkExtent(xml);
      for (const [, link] of xml.matchAll(LINK)) links.push(link.replaceAll('&amp;', '&'));
    }
    const sheets = await readWorkbook(bytes);
    return {
      links,
      sheets: sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(textOf)) })),
    };
  } catch (error) {
    throw new DowserError(`${path} cannot be read as a workbook: ${messageOf(error)}. Save it as CSV.`);
  }
}
