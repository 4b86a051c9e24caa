/** A PDF holds placed runs of glyphs. This finds the paragraphs in them. */

/** As PDF.js gives it. The last two numbers of `transform` are where the run starts. */
export interface Run {
  readonly str: string;
  readonly transform: readonly number[];
  readonly width: number;
  readonly height: number;
  readonly hasEOL: boolean;
}

interface Line {
  text: string;
  size: number;
  right: number;
  readonly baseline: number;
}

/** These two are in units of the font's size. */
const WIDEST_LEADING = 1.9;
const RAGGEDNESS = 3;
const HAN = '[\\p{Script=Han}\\u3000-\\u303f\\uff00-\\uffef]';
/** Chinese has no spaces, so those that justification or a line's end left between its characters are dropped. */
const SPACE_IN_CHINESE = new RegExp(`(?<=${HAN}) +(?=${HAN})`, 'gu');

function linesOf(runs: readonly Run[]): Line[] {
  const lines: Line[] = [];
  let line: Line | undefined;
  for (const { str, transform, width, height, hasEOL } of runs) {
    if (!line && str.trim()) lines.push((line = { text: '', size: 0, right: 0, baseline: transform[5] }));
    if (line && str) {
      line.text += str;
      line.size = Math.max(line.size, height);
      line.right = transform[4] + width;
    }
    if (hasEOL) line = undefined;
  }
  return lines;
}

/** A paragraph goes on where the next line is close below, in the same size, and this one was not cut short. */
function continues(above: Line, line: Line): boolean {
  const leading = above.baseline - line.baseline;
  const isClose = leading > 0 && leading < WIDEST_LEADING * line.size;
  return isClose && Math.abs(above.size - line.size) < 1 && above.right > line.right - RAGGEDNESS * line.size;
}

export function paragraphsOf(runs: readonly Run[]): string[] {
  const paragraphs: string[][] = [];
  linesOf(runs).forEach((line, at, lines) => {
    if (at === 0 || !continues(lines[at - 1], line)) paragraphs.push([]);
    paragraphs.at(-1)!.push(line.text.trim());
  });
  return paragraphs.map((lines) =>
    lines
      .join('\n')
      .replace(/(?<=\p{Ll})[-\u00ad]\n(?=\p{Ll})/gu, '')
      .replaceAll('\n', ' ')
      .replace(SPACE_IN_CHINESE, ''),
  );
}
