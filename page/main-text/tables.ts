import { ELEMENT_BYTES, ElementField, Role, SEGMENT_BYTES } from '../../kernels/assembly/markup/shared.js';
import { ofElement } from './outline.js';

/** A table with a larger cell lays out a page, and holds no data. */
const MOST_CELL_SEGMENTS = 6;
const LONGEST_CELL = 500;
const MOST_COLUMNS = 100;

/** The rows that have text. A cell is an element; a place that another cell spans, or an empty cell, is undefined. */
export type Grid = (number | undefined)[][];

/** The cells of a table of data, each in its column. Undefined for one that only lays out a page. */
export function gridOf(table: number): Grid | undefined {
  const grid: Grid = [];
  /** For each column, the first row that no cell above reaches into. */
  const freeFrom: number[] = [];
  let column = 0;
  for (let element = table + ELEMENT_BYTES; element < ofElement(table, ElementField.End); element += ELEMENT_BYTES) {
    const role: Role = ofElement(element, ElementField.Role);
    if (role === Role.Table || role === Role.Heading) return undefined;
    if (role === Role.Row || (role === Role.Cell && grid.length === 0)) {
      grid.push([]);
      column = 0;
    }
    if (role !== Role.Cell) continue;

    const segments =
      (ofElement(element, ElementField.EndSegment) - ofElement(element, ElementField.FirstSegment)) / SEGMENT_BYTES;
    const length = ofElement(element, ElementField.To) - ofElement(element, ElementField.From);
    const row = grid.length - 1;
    while (freeFrom[column] > row) column++;
    if (segments > MOST_CELL_SEGMENTS || length > LONGEST_CELL || column >= MOST_COLUMNS) return undefined;
    if (segments > 0) grid[row][column] = element;
    for (let spanned = ofElement(element, ElementField.Columns); spanned > 0; spanned--)
      freeFrom[column++] = row + ofElement(element, ElementField.Rows);
  }
  const rows = grid.filter((cells) => cells.length > 0);
  const fullRows = rows.filter((cells) => cells.filter(Boolean).length > 1);
  return fullRows.length > 1 ? rows : undefined;
}
