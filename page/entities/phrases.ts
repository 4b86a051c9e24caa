/** Where a text value ends, when only its start is known. */
import type { AttributeType } from '../../schemas/entity-types.js';
import { hasHan } from './fold.js';
import { runAt, type Line } from './lines.js';

type Range = readonly [start: number, end: number];

const OPENING = /^[\s:,，;|/•·\-–—]*/;
/** The next field, a remark in brackets, or the end of a Chinese clause. */
const ENDING = / [|/•·] |\||。| [\u3400-\u9fff]{2,5}:|(?<=[\u3400-\u9fff])[，;](?=[\u3400-\u9fff]{2,5}:)/;
const LIST_ENDING = /\||。| [\u3400-\u9fff]{2,5}:/;
/** What follows a single value in its field, as the year does in "Heron Press, 2005". */
const REMARK = /; | ?\((?=[^)]*\d{4})|, (?:\w+ )?(?:\d\d?, )?\d{4}\b|[，;]/;
/** What parts the names in a list: a mark, a conjunction or a role, but not the comma before "Jr". */
const BETWEEN =
  /\s*(?:[;、，/&]|,(?! ?(?:jr|sr|ph\.? ?d|m\.?d|ii+|inc|ltd)\b)|\band\b|\b(?:eds?\.|et al\.?)|\bwith\b|\([^)]{0,30}\)|\[[^\]]{0,8}\]|(?<=[\u3400-\u9fff]) (?=[\u3400-\u9fff])|(?:编著|主编|等著|著)(?![\u3400-\u9fff]))\s*/g;

function trimmed({ plain }: Line, start: number, end: number): Range {
  const from = start + OPENING.exec(plain.slice(start, end))![0].length;
  return [from, from + plain.slice(from, end).replace(/[ :,，;|\-–—/(]{1,9}$/, '').length];
}

function itemsOf(line: Line, start: number, end: number): Range[] {
  const items: Range[] = [];
  let from = start;
  for (const { 0: mark, index } of line.plain.slice(start, end).matchAll(BETWEEN)) {
    // "Austen, Jane" is one name.
    const isInverted =
      mark.trim() === ',' && /^[^\s,]+, [^,;]+(;|$)/.test(line.plain.slice(from, end)) && !hasHan(line.plain);
    if (isInverted) continue;
    items.push([from, start + index]);
    from = start + index + mark.length;
  }
  return [...items, [from, end] as const].filter(([from, to]) => to > from);
}

/** The values that start at an offset and end before `limit`. A value that starts in an element of its own ends with it. */
export function phrasesAt(line: Line, { many, heading }: AttributeType, offset: number, limit: number): Range[] {
  const [start] = trimmed(line, offset, limit);
  const first = runAt(line, start);
  const isOwnElement = first.start === start && first.place !== line.block;
  const foreign = line.runs.find(
    (run) =>
      run.start > start &&
      ((run.place.bold && !first.place.bold) ||
        line.plain[run.end - 1] === ':' ||
        (isOwnElement &&
          (!many ||
            (run.place.step !== first.place.step &&
              line.plain.slice(run.start, run.end).replace(BETWEEN, '') !== '')))),
  );
  const rest = line.plain.slice(start, Math.min(limit, foreign?.start ?? limit));
  const endings = many ? [LIST_ENDING] : heading ? [ENDING] : [ENDING, REMARK];
  const cuts = endings.map((mark) => rest.search(mark));
  const end = start + Math.min(rest.length, ...cuts.filter((cut) => cut >= 0));
  return (many ? itemsOf(line, start, end) : [[start, end]])
    .map(([from, to]) => trimmed(line, from, to))
    .filter(([from, to]) => to > from);
}

const isSentence = (text: string): boolean =>
  text.length > 150 || /。/.test(text) || (/[.!]$/.test(text) && / \p{Ll}+ /u.test(text));

/** The whole phrase in which an offset lies, if it lies in a field and not in a sentence. `from` is where its label ends. */
export function phraseAround(line: Line, attribute: AttributeType, offset: number, from: number): Range | undefined {
  const run = runAt(line, offset);
  if (isSentence(line.text.slice(run.start, run.end))) return undefined;
  for (let start = Math.max(run.start, from); start <= offset;) {
    const phrases = phrasesAt(line, attribute, start, line.text.length);
    const around = phrases.find(([first, last]) => first <= offset && offset < last);
    if (around) return around;
    start = (phrases.at(-1)?.[1] ?? start) + 1;
  }
  return undefined;
}
