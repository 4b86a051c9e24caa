import { once } from 'node:events';

/** Writes to standard output, waiting while its reader is behind. */
export async function print(text: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

export async function printJsonLines(values: AsyncIterable<unknown> | Iterable<unknown>): Promise<void> {
  for await (const value of values) await print(`${JSON.stringify(value)}\n`);
}

/** Text from a page may hold escape sequences, which a terminal would obey. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

export const count = (value: number): string => value.toFixed().replace(/\B(?=(\d{3})+$)/g, ',');

/** A count with its noun: 1 page, 2 pages. */
export const counted = (value: number, noun: string): string => `${count(value)} ${noun}${value === 1 ? '' : 's'}`;

/** Lines up cells: the first `textColumns` to the left, and the others, which are numbers, to the right. */
export function formatTable(rows: readonly (readonly string[])[], textColumns = 1): string {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column].length))) ?? [];
  const pad = (cell: string, column: number): string =>
    printable(cell)[column < textColumns ? 'padEnd' : 'padStart'](widths[column]);
  return rows.map((row) => `${row.map(pad).join('  ').trimEnd()}\n`).join('');
}
