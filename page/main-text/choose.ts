import type { Page } from '../../schemas/page.js';
import { heap, kernel } from '../markup-kernel.js';
import type { Markup } from '../markup.js';
import { judge } from './judge.js';

/** The main text of the page last read. kernels/assembly/markup/main-text.ts writes it. */
export function mainTextOf({ text, lines, marks }: Markup): Pick<Page, 'mainText' | 'layout' | 'isBare'> {
  judge();
  const length = kernel.writeMainText(lines, marks);
  if (length === 0) return { mainText: text, layout: '', isBare: true };
  const from = kernel.placeInText(lines, length);
  return {
    // A slice shares its characters with the text.
    mainText: from >= 0 ? text.slice(from, from + length) : heap.toString('utf16le', lines, lines + 2 * length),
    layout: heap.toString('latin1', marks, marks + kernel.layoutLength()),
    isBare: false,
  };
}
