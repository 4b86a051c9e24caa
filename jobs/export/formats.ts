/** Things of any kind as the pieces of a JSON Lines, CSV or XML file. */
import { stringify } from 'csv-stringify/sync';
import { UsageError } from '../../schemas/errors.js';
import { escapeXml } from '../../page/xml.js';

export type ExportFormat = 'jsonl' | 'csv' | 'xml';
export type Cell = string | number | null | undefined;

/** How one kind of thing is laid out in a table, and in XML. */
export interface Layout<T> {
  /** `first` is missing if there is nothing to write. */
  columns(first?: T): readonly string[];
  cells(item: T): readonly Cell[];
  /** The name of the root element, and of each thing's. */
  readonly names: readonly [string, string];
  children(item: T): readonly string[];
}

/** Each piece is a write for whoever takes it. */
const PIECE_LENGTH = 32_000;

/** A text that a spreadsheet would take for a formula gets an apostrophe before it. A negative number does not. */
const csvRow = (cells: readonly Cell[]): string =>
  stringify([cells], {
    escape_formulas: true,
    cast: { number: (value) => ({ value: String(value), escape_formulas: false }) },
    record_delimiter: 'windows',
    quoted_match: /[\n;\t]/,
  });

/** `content` is markup. Attributes without a value are left out. */
export function markup(name: string, attributes: Readonly<Record<string, Cell>>, content = ''): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined && value !== null);
  const start = name + given.map(([key, value]) => ` ${key}="${escapeXml(String(value))}"`).join('');
  return content ? `<${start}>${content}</${name}>` : `<${start}/>`;
}

export const element = (name: string, text: Cell, attributes: Readonly<Record<string, Cell>> = {}): string =>
  markup(name, attributes, escapeXml(String(text ?? '')));

function piecesOf<T>(
  format: ExportFormat,
  layout: Layout<T>,
): [start: (first?: T) => string, (item: T) => string, string] {
  const [root, name] = layout.names;
  switch (format) {
    case 'jsonl':
      return [() => '', (item) => `${JSON.stringify(item)}\n`, ''];
    case 'csv':
      // Without the byte-order mark, Excel misreads Chinese.
      return [(first) => `\ufeff${csvRow(layout.columns(first))}`, (item) => csvRow(layout.cells(item)), ''];
    case 'xml':
      return [
        () => `<?xml version="1.0" encoding="UTF-8"?>\n<${root}>\n`,
        (item) => `  <${name}>\n    ${layout.children(item).join('\n    ')}\n  </${name}>\n`,
        `</${root}>\n`,
      ];
    default:
      throw new UsageError(`The format must be jsonl, csv or xml, not ${String(format)}.`);
  }
}

/** Nothing is given until the first item has been read, so that a failure to start leaves no half of a file. */
export async function* formatted<T>(
  items: AsyncIterable<T>,
  format: ExportFormat,
  layout: Layout<T>,
): AsyncGenerator<string> {
  const [start, write, end] = piecesOf(format, layout);
  let hasStarted = false;
  let piece = '';
  for await (const item of items) {
    piece += (hasStarted ? '' : start(item)) + write(item);
    hasStarted = true;
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = '';
  }
  yield (hasStarted ? piece : start()) + end;
}
