/**
 * `Page.layout`, which is stored in indexes. It has a mark for each line of the main text, with commas between them and
 * none at the end. A mark is `>` if the line is quoted; then its depth in lists, with `-` or `#` if it starts an item,
 * and `+` if it goes on with one; then its kind:
 *
 * | mark     | line                                                                  |
 * | -------- | --------------------------------------------------------------------- |
 * | nothing  | starts a paragraph                                                    |
 * | `h2`     | starts a heading                                                      |
 * | `c`      | starts preformatted text                                              |
 * | `t4 0 7` | starts a table, with cells of these lengths, which spaces separate    |
 * | `r4 0 7` | is a further row of it                                                |
 * | `b`      | goes on with the block before, after a break; the mark has no more    |
 */

/** Where a block stands. `marker` is empty unless it starts an item. */
export interface Place {
  readonly quoted: boolean;
  readonly depth: number;
  readonly marker: '' | '-' | '#';
}

export type Block = Place &
  (
    | { readonly kind: 'paragraph' | 'code'; readonly lines: string[] }
    | { readonly kind: 'heading'; readonly level: number; readonly lines: string[] }
    | { readonly kind: 'table'; readonly rows: string[][] }
  );

const MARK = /^(>?)(?:(\d)([-#+]))?([hctrb]?)(.*)$/;

function cellsOf(line: string, lengths: string): string[] {
  let at = 0;
  return lengths.split(' ').map((length) => {
    const cell = line.slice(at, at + Number(length));
    if (cell) at += cell.length + 1;
    return cell;
  });
}

export function blocksOf(text: string, layout: string): Block[] {
  const blocks: Block[] = [];
  const marks = layout.split(',');
  for (const [index, line] of (text ? text.split('\n') : []).entries()) {
    const [, quote, depth = 0, sign, kind, rest] = MARK.exec(marks[index] ?? '')!;
    const place: Place = {
      quoted: quote !== '',
      depth: Number(depth),
      marker: sign === '-' || sign === '#' ? sign : '',
    };
    const last = blocks.at(-1);
    if (kind === 'b' && last && last.kind !== 'table') last.lines.push(line);
    else if (kind === 'r' && last?.kind === 'table') last.rows.push(cellsOf(line, rest));
    else if (kind === 'r' || kind === 't') blocks.push({ ...place, kind: 'table', rows: [cellsOf(line, rest)] });
    else if (kind === 'h') blocks.push({ ...place, kind: 'heading', level: Number(rest), lines: [line] });
    else blocks.push({ ...place, kind: kind === 'c' ? 'code' : 'paragraph', lines: [line] });
  }
  return blocks;
}
