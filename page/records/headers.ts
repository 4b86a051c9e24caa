/** A table's header names its columns. So does the first row of a list that is laid out as a table. */
import { tidy, valueOf } from './labels.js';
import { isCell, TEXT, textOf, withChildren, type Part } from './part.js';
import { partsAt } from './regions.js';

const MAX_NAME_LENGTH = 60;

function namesIn(row: Part): string[] | undefined {
  const cells = row.children;
  const isDeclared = cells.some(({ tag }) => tag === 'th');
  const couldName = (cell: Part): boolean =>
    cell.tag !== TEXT &&
    (isDeclared || (cell.length <= MAX_NAME_LENGTH && (isCell(cell) || !cell.link) && !/\d/.test(cell.text)));
  return cells.length > 1 && row.length > 0 && cells.every(couldName)
    ? cells.map((cell) => tidy(textOf(cell)))
    : undefined;
}

/** For each row at a path that comes after a header of as many cells, that header's names. */
export function headersAt(
  body: Part,
  path: string,
  isHeader: (row: Part, names: readonly string[]) => boolean,
): Map<Part, string[]> {
  const outer = path.includes(' > ') ? partsAt(body, path.slice(0, path.lastIndexOf(' > '))) : [];
  const heads = new Map<Part, Part | undefined>();
  for (const { children } of outer.filter(({ tag }) => tag === 'table')) {
    const head = children.find(({ tag }) => tag === 'thead')?.children.at(-1);
    for (const section of children) heads.set(section, head);
  }
  const headers = new Map<Part, string[]>();
  for (const holder of partsAt(body, path)) {
    let header = heads.get(holder);
    let names = header && namesIn(header);
    for (const row of holder.children) {
      const own = row.children.length > 1 && namesIn(row);
      if (own && isHeader(row, own) && own.length >= (names?.length ?? 0)) [header, names] = [row, own];
      else if (names?.length === row.children.length && header!.tag === row.tag) headers.set(row, names);
    }
  }
  return headers;
}

/** The record with each of its cells labelled, if it is one row under a header. */
export function underHeader(record: Part, headers: ReadonlyMap<Part, readonly string[]>): Part {
  const [row, ...others] = record.children;
  const cells = headers.get(row)?.map((name, at) => {
    const cell = row.children[at];
    return name ? withChildren(cell, [valueOf(name, cell.gap, [cell])]) : cell;
  });
  return cells ? withChildren(record, [withChildren(row, cells), ...others]) : record;
}
