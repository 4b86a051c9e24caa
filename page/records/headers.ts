/** A table's header names its columns. So does the first row of a list that is laid out as a table. */
import { tidy } from './labels.js';
import { isCell, leaf, TEXT, textOf, withChildren, type Part } from './part.js';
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
export function headersAt(body: Part, path: string, isHeader: (row: Part) => boolean): Map<Part, string[]> {
  const outer = / > tbody\S*$/.test(path) ? partsAt(body, path.slice(0, path.lastIndexOf(' > '))) : [];
  const heads = new Map<Part, Part | undefined>();
  for (const { children } of outer) {
    const head = children.find(({ tag }) => tag === 'thead')?.children.at(-1);
    for (const section of children) heads.set(section, head);
  }
  const headers = new Map<Part, string[]>();
  for (const holder of partsAt(body, path)) {
    let header = heads.get(holder);
    let names = header && namesIn(header);
    for (const row of holder.children) {
      const own = row.children.length >= (names?.length ?? 2) && isHeader(row) && namesIn(row);
      if (own) [header, names] = [row, own];
      else if (names?.length === row.children.length && header!.tag === row.tag) headers.set(row, names);
    }
  }
  return headers;
}

/** The record with each cell of its first row as a labelled leaf, if that row is under a header. */
export function underHeader(record: Part, headers: ReadonlyMap<Part, readonly string[]>): Part {
  const row = record.children[0];
  const cells = headers.get(row)?.map((label, at) => {
    const cell = row.children[at];
    return label ? leaf(textOf(cell), cell.gap, { label, link: cell.link, image: cell.image }) : cell;
  });
  return cells ? withChildren(record, record.children.with(0, withChildren(row, cells))) : record;
}
