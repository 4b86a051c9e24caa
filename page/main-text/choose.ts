import { ElementField, Mark, SEGMENT_BYTES, SegmentField } from '../../kernels/assembly/markup/shared.js';
import type { Page } from '../../schemas/page.js';
import { kernel } from '../markup.js';
import { judge } from './judge.js';
import { endOfSegments, FIRST_SEGMENT, isWithin, lengthOf, ofElement, ofSegment, ROOT } from './outline.js';
import { gridOf, type Grid } from './tables.js';
import { Writer } from './writer.js';

type MainText = Pick<Page, 'mainText' | 'layout'>;

/** The score of some segments together, the longer counting for more. */
function scoreOf(first: number, end: number): number {
  let [sum, length] = [0, 0];
  for (let segment = first; segment < end; segment += SEGMENT_BYTES) {
    sum += ofSegment(segment, SegmentField.Score) * lengthOf(segment);
    length += lengthOf(segment);
  }
  return sum / length;
}

/** The forests have seen few tables. One that is not mostly links belongs to the main text that leads up to it. */
function goesWithText(table: number, first: number, end: number): boolean {
  const before = ofElement(table, ElementField.FirstSegment) - SEGMENT_BYTES;
  if (before < FIRST_SEGMENT || ofSegment(before, SegmentField.Score) <= 0) return false;
  const holderEnd = ofElement(ofElement(ofSegment(before, SegmentField.Block), ElementField.Parent), ElementField.End);
  let links = 0;
  for (let segment = first; segment < end; segment += SEGMENT_BYTES)
    links += isWithin(ofSegment(segment, SegmentField.Inner), Mark.Link) ? 1 : -1;
  return table < holderEnd && links <= 0 && !isWithin(table, Mark.Frame);
}

/** Writes the segments whose scores are positive. A table of data is kept or dropped whole. */
function write(text: string): MainText {
  const writer = new Writer(text);
  const grids = new Map<number, Grid | undefined>([[ROOT, undefined]]);
  for (let segment = FIRST_SEGMENT, end = endOfSegments(); segment < end; segment += SEGMENT_BYTES) {
    const table = ofElement(ofSegment(segment, SegmentField.Block), ElementField.Table);
    if (table !== ROOT && !grids.has(table)) grids.set(table, gridOf(table));
    const grid = table === ROOT ? undefined : grids.get(table);
    // Its caption comes before its first cell.
    if (grid && segment === ofElement(grid[0].find(Boolean)!, ElementField.FirstSegment)) {
      const tableEnd = ofElement(grid.at(-1)!.at(-1)!, ElementField.EndSegment);
      if (scoreOf(segment, tableEnd) > 0 || goesWithText(table, segment, tableEnd)) writer.table(table, grid);
      segment = tableEnd - SEGMENT_BYTES;
    } else if (ofSegment(segment, SegmentField.Score) > 0) writer.segment(segment);
  }
  return writer.finish(text.slice(kernel.judgedLength.value).trim());
}

/** The main text of the page last read, whose whole text is given. */
export function mainTextOf(text: string): MainText & Pick<Page, 'isBare'> {
  judge();
  const main = write(text);
  return main.mainText ? { ...main, isBare: false } : { mainText: text, layout: '', isBare: true };
}
