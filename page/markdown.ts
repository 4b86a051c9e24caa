/** A page's main text as GitHub-flavoured Markdown, in which nothing that the page says can become markup. */
import type { Page } from '../schemas/page.js';
import { blocksOf, type Block } from './layout.js';

/** What could open a link, an entity, a tag, code, emphasis, mathematics or a cell. An underscore within a word cannot. */
const INLINE = /[\\`*[\]<~|$]|&(?=#?\w{1,32};)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
/** What could make a line a heading, a quotation, an item or a rule. */
const LEADING = /^(?:\d{1,9}(?=[.)](?: |$))|(?=[#>+=:-]))/;

const escapeInline = (text: string): string => text.replace(INLINE, '\\$&');
const escapeLine = (text: string): string => escapeInline(text.trim()).replace(LEADING, '$&\\');

function table(rows: readonly (readonly string[])[]): string[] {
  const width = rows.reduce((most, cells) => Math.max(most, cells.length), 0);
  const line = (cells: readonly string[]): string => `| ${cells.map(escapeInline).join(' | ')} |`;
  // The first row sets the width, and a later row that is shorter needs no padding.
  const head = Array.from({ length: width }, (_, column) => rows[0][column] ?? '');
  return [line(head), line(head.map(() => '---')), ...rows.slice(1).map(line)];
}

function fenced(lines: readonly string[]): string[] {
  const longest = (lines.join('\n').match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return [fence, ...lines, fence];
}

function linesOf(block: Block): string[] {
  switch (block.kind) {
    case 'heading':
      return [`${'#'.repeat(block.level)} ${escapeInline(block.lines.join(' ')).replace(/#$/, '\\#')}`];
    case 'table':
      return table(block.lines.map((row) => row.split('\t')));
    case 'code':
      return fenced(block.lines);
    case 'paragraph':
      return block.lines.map((line, index) => escapeLine(line) + (index < block.lines.length - 1 ? '  ' : ''));
  }
}

/** The `headline` is put on top, unless the text has it among its first lines. */
export function toMarkdown(page: Pick<Page, 'mainText' | 'layout'> & { readonly headline?: string }): string {
  const { mainText, layout, headline = '' } = page;
  const blocks = blocksOf(mainText, layout);
  if (headline && !mainText.split('\n', 5).some((line) => line.includes(headline)))
    blocks.unshift({ kind: 'heading', level: 1, lines: [headline], quoted: false, depth: 0, marker: '' });

  let markdown = '';
  /** For each list that is open, its last item. */
  const items: { depth: number; bullet: string }[] = [];
  let wasQuoted = false;
  for (const block of blocks) {
    const { quoted, marker } = block;
    if (quoted !== wasQuoted) items.length = 0;
    if (markdown && !(marker && items.length > 0)) markdown += quoted && wasQuoted ? '>\n' : '\n';
    wasQuoted = quoted;

    // The indent follows the items that were kept, not the depth: too deep a one would make an item code.
    const previous = items.find(({ depth }) => depth === block.depth)?.bullet ?? '';
    while ((items.at(-1)?.depth ?? -1) >= block.depth + (marker ? 0 : 1)) items.pop();
    const margin = (quoted ? '> ' : '') + items.map(({ bullet }) => ' '.repeat(bullet.length)).join('');
    const bullet = marker === '#' ? `${(parseInt(previous) || 0) + 1}. ` : marker && '- ';
    if (bullet) items.push({ depth: block.depth, bullet });
    for (const [index, line] of linesOf(block).entries())
      markdown += `${margin}${index === 0 ? bullet : ' '.repeat(bullet.length)}${line}\n`;
  }
  return markdown;
}
