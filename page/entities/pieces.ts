/** The units that the CRF labels. They are as long as they can be without hiding where a value might start or end. */
import { segment } from '../chinese.js';
import type { Survey } from './survey.js';

export interface Piece {
  readonly start: number;
  readonly end: number;
  readonly shape: 'capital' | 'lower' | 'joiner' | 'digits' | 'han' | 'mark';
}

const TOKEN = /([\u3400-\u9fff]+)|(\d+)|(\p{Lu}\.|(?:(?![\u3400-\u9fff])[\p{L}\p{M}])+(?:['’-][a-zA-Z]+)*)|\S/gu;
const JOINERS = new Set('a an and are as at by for from in is of on or the to was were with'.split(' '));

const shapeOfWord = (word: string): Piece['shape'] =>
  JOINERS.has(word) ? 'joiner' : /^\p{Lu}/u.test(word) ? 'capital' : 'lower';

function tokensOf(text: string): Piece[] {
  return [...text.matchAll(TOKEN)].flatMap(({ 0: token, 1: han, 2: digits, 3: word, index }): Piece | Piece[] => {
    let end = index;
    if (han)
      return segment(han)
        .trim()
        .split(/ +/)
        .map(({ length }) => ({ start: end, end: (end += length), shape: 'han' }));
    return { start: index, end: index + token.length, shape: digits ? 'digits' : word ? shapeOfWord(word) : 'mark' };
  });
}

/** Words of one case join into a piece, unless an element, a label or a typed value starts or ends between them. */
export function piecesOf({ lines, labels, candidates }: Survey, line: number): Piece[] {
  const { text, runs } = lines[line];
  const edges = new Set([...runs, ...labels[line], ...candidates[line]].flatMap(({ start, end }) => [start, end]));
  const pieces: Piece[] = [];
  for (const run of runs) {
    for (const { start: from, end: to, shape } of tokensOf(text.slice(run.start, run.end))) {
      const [start, end, last] = [run.start + from, run.start + to, pieces.at(-1)];
      const joins =
        last?.shape === shape &&
        (shape === 'capital' || shape === 'lower') &&
        !edges.has(start) &&
        !edges.has(last.end);
      if (joins) pieces[pieces.length - 1] = { start: last.start, end, shape };
      else pieces.push({ start, end, shape });
    }
  }
  return pieces;
}
