/**
 * `Page.layout`, which is stored in indexes. It has a mark for each line of the main text, with commas between them and
 * none at the end. A mark is `>` if the line is quoted; then its depth in lists, with `-` or `#` if it starts an item,
 * and `+` if it goes on with one; then its kind:
 *
 * | mark    | line                                                              |
 * | ------- | ----------------------------------------------------------------- |
 * | nothing | starts a paragraph                                                |
 * | `h2`    | starts a heading                                                  |
 * | `c`     | starts preformatted text                                          |
 * | `t`     | starts a table; tabs separate its cells                           |
 * | `b`     | goes on with the block before: a row, or a line after a break  |
 */

/** Where a block stands. `marker` is empty unless it starts an item. */
interface Place {
  readonly quoted: boolean;
  readonly depth: number;
  readonly marker: '' | '-' | '#';
}

export type Block = Place &
  (
    | { readonly kind: 'paragraph' | 'code' | 'table'; readonly lines: string[] }
    | { readonly kind: 'heading'; readonly level: number; readonly lines: string[] }
  );

const MARK = /^(>?)(?:(\d)([-#+]))?([hctb]?)(\d?)$/;
const KINDS: Readonly<Record<string, 'code' | 'table'>> = { c: 'code', t: 'table' };

export function blocksOf(text: string, layout: string): Block[] {
  const blocks: Block[] = [];
  const marks = layout.split(',');
  for (const [index, line] of (text ? text.split('\n') : []).entries()) {
    const [, quote, depth = 0, sign, kind, level] = MARK.exec(marks[index] ?? '')!;
    const place: Place = {
      quoted: quote !== '',
      depth: Number(depth),
      marker: sign === '-' || sign === '#' ? sign : '',
    };
    const last = blocks.at(-1);
    if (kind === 'b' && last) last.lines.push(line);
    else if (kind === 'h') blocks.push({ ...place, kind: 'heading', level: Number(level), lines: [line] });
    else blocks.push({ ...place, kind: KINDS[kind] ?? 'paragraph', lines: [line] });
  }
  return blocks;
}
