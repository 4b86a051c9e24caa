/** Tells a table of data from one that only lays out a page, and gives each of its cells a row and a column. */
import { Element, root } from './records';
import { Role } from './shared';

/** A table with a larger cell lays out a page, and holds no data. */
const MOST_CELL_SEGMENTS = 6;
const LONGEST_CELL: u32 = 500;
const MOST_COLUMNS = 100;
/** The last cell of a row may span as many columns again. */
const SPANNED_COLUMNS = 2 * MOST_COLUMNS + 1;

/** For each column, the first row that no cell above reaches into. */
const freeFrom = memory.data(SPANNED_COLUMNS * 4, 4);

/** Of the table that `holdsData` last said yes to: the first and last of its cells that have text. */
export let firstCell = root;
export let lastCell = root;
let grid = root;

export function forgetTables(): void {
  grid = root;
}

export function isFullCell(element: Element): bool {
  return element.role == Role.Cell && element.firstSegment != element.endSegment;
}

/** Data has two rows or more in which two cells or more have text. */
function placeCells(table: Element): bool {
  memory.fill(freeFrom, 0, SPANNED_COLUMNS * 4);
  firstCell = root;
  let row = -1;
  let column = 0;
  let fullCells = 0;
  let fullRows = 0;
  for (let element = table.next; changetype<usize>(element) < table.end; element = element.next) {
    const role = element.role;
    if (role == Role.Table || role == Role.Heading) return false;
    if (role == Role.Row || (role == Role.Cell && row < 0)) {
      row++;
      column = fullCells = 0;
    }
    if (role != Role.Cell) continue;

    while (load<i32>(freeFrom + column * 4) > row) column++;
    const segments = element.endSegment.index - element.firstSegment.index;
    if (segments > MOST_CELL_SEGMENTS || element.to - element.from > LONGEST_CELL || column >= MOST_COLUMNS)
      return false;
    element.row = row;
    element.column = <i16>column;
    for (let spanned = element.columns; spanned > 0; spanned--) store<i32>(freeFrom + column++ * 4, row + element.rows);
    if (segments == 0) continue;
    if (firstCell == root) firstCell = element;
    lastCell = element;
    if (++fullCells == 2) fullRows++;
  }
  return fullRows > 1;
}

/** Segments must ask in their order. Data holds no other table, so its segments all come together. */
export function holdsData(table: Element): bool {
  if (table == root || table.isLayout) return false;
  if (table != grid) table.isLayout = !placeCells((grid = table));
  return !table.isLayout;
}
