import { fold, holds } from './fold.js';
import type { Line, Span } from './lines.js';

const MAX_LENGTH = 300;
const LEAST_SCORE = 0.55;

/** The share of a title that a text makes up, and more if it opens it. */
function likeness(text: string, titles: readonly string[]): number {
  const words = fold(text);
  const holding = titles.filter((title) => holds(title, words));
  return Math.max(0, ...holding.map((title) => words.length / title.length + (title.startsWith(words) ? 0.5 : 0.1)));
}

/** The line that is most like the title, and most like a heading. A subtitle that the title lacks is left off. */
export function headingOf(lines: readonly Line[], titles: readonly string[]): Span | undefined {
  let [best, highest] = [undefined as Span | undefined, LEAST_SCORE];
  for (const [line, { text, runs }] of lines.entries()) {
    const { level, link, furniture, hidden, names } = runs[0].place;
    if (text.length > MAX_LENGTH || furniture) continue;
    const ends = level > 0 ? [...runs.slice(0, 5).map(({ end }) => end), text.length] : [];
    const end = ends.findLast((one) => likeness(text.slice(0, one), titles) > 0) ?? text.length;
    const looks = level === 1 ? 0.9 : level > 0 ? 0.45 : / (title|name) /.test(names) ? 0.2 : 0;
    const score = likeness(text.slice(0, end), titles) + looks - (link ? 0.5 : 0) - (hidden ? 0.5 : 0);
    if (score > highest) [best, highest] = [{ line, start: 0, end }, score];
  }
  return best;
}
