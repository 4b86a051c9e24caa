/** Where a page names an attribute: before a value, in the cell beside it, or at the head of its column. */
import type { AttributeType, EntityType } from '../../schemas/entity-types.js';
import { entryOf, onceEach } from '../../schemas/remembered.js';
import { anyOf, fold, hasHan, holds, plainOf } from './fold.js';
import { around, runAt, type Line, type Place } from './lines.js';

export interface Label {
  readonly attribute: AttributeType;
  readonly name: string;
  /** With its colon. Both are 0 for a label that stands in another line. */
  readonly start: number;
  readonly end: number;
  /** `field` is set off as a form's label is, `loose` may be one, and `prose` is a word of a sentence. */
  readonly form: 'field' | 'loose' | 'prose';
  /** What stands in brackets after it. */
  readonly unit?: string;
}

/** A plural, a unit, and a colon. */
const TAIL = String.raw`(?:\(s\))?(?: ?[([]([^()[\]]{1,12})[)\]]|(?:, ?|/)([a-z]{1,3}|[\u3400-\u9fff]{1,2})(?= ?:|$))?(?: ?(?:no\b|number\b|#))?\.? ?(:|#|=|】|\]|[-–](?= ))? ?`;
const MAX_LABEL_LENGTH = 40;
const SEPARATED = /(?:^|[|/•·;,，。.([【:\u3400-\u9fff\d] ?)$/;

const compact = (label: string): string => plainOf(label).replaceAll(' ', '');

/** Where two attributes share a label, it is the one's that lists it earlier. */
const matcherOf = onceEach(({ attributes }: EntityType): readonly [RegExp, Map<string, AttributeType>] => {
  const named = attributes
    .flatMap((attribute) => attribute.labels.map((label, rank) => ({ attribute, label, rank })))
    .sort((a, b) => b.rank - a.rank);
  // Chinese labels are spaced out to line up.
  const names = anyOf(named.map(({ label }) => plainOf(label))).replace(
    /(?<=[\u3400-\u9fff])(?=[\u3400-\u9fff])/g,
    ' ?',
  );
  const pattern = new RegExp(
    String.raw`(?<![a-zà-ÿ](?=[a-zà-ÿ]))(${names})(?!(?<=[a-zà-ÿ])[a-zà-ÿ]|(?<=\d)\d)${TAIL}`,
    'g',
  );
  return [pattern, new Map(named.map(({ label, attribute }) => [compact(label), attribute]))];
});

/** `qualifier` is the words before the name in its element, as in "Club price". */
function formOf(
  line: Line,
  { name, start, end }: Omit<Label, 'form'>,
  qualifier: string,
  hasColon: boolean,
): Label['form'] {
  const run = runAt(line, start);
  const isPlain = qualifier.trim() === '' || (hasHan(name) && qualifier.endsWith(' '));
  if (hasColon) return isPlain ? 'field' : 'loose';
  // A Chinese name often ends in its own label, as 江海出版社 does.
  const endsRun =
    end >= run.end && run.end - run.start <= MAX_LABEL_LENGTH && !run.place.link && (isPlain || !hasHan(name));
  const isSetOff = endsRun && (run.place.bold || run.place.tag === 'td' || end < line.text.length);
  if (isSetOff && isPlain && name !== 'by') return 'field';
  const isByline = /\bby$/.test(name) && SEPARATED.test(line.plain.slice(0, start)) && line.text.length < 200;
  return isSetOff || (isPlain && (isByline || endsRun)) ? 'loose' : 'prose';
}

function labelsIn(line: Line, type: EntityType): Label[] {
  const [pattern, attributes] = matcherOf(type);
  return [...line.plain.matchAll(pattern)].flatMap((match) => {
    const { 0: whole, 1: name, 2: bracketed, 3: appended, 4: colon, index: start } = match;
    const attribute = attributes.get(compact(name))!;
    const run = runAt(line, start);
    const qualifier = /[\p{L} '’]{0,24}$/u.exec(line.plain.slice(Math.max(run.start, start - 24), start))![0];
    if (attribute.unless.some((word) => holds(fold(qualifier + name), word)) || (run.place.furniture && !colon))
      return [];
    const label = { attribute, name, start, end: start + whole.length, unit: bracketed ?? appended };
    return { ...label, form: formOf(line, label, qualifier, colon !== undefined) };
  });
}

const cellOf = ({ block }: Line): Place | undefined => around(block, 4).find(({ tag }) => tag === 'td' || tag === 'th');

/** For each line in a table whose first row names its columns, the line at the head of its column; −1 for a head itself. */
function headsOf(lines: readonly Line[], isLabel: (line: number) => boolean): Map<number, number> {
  const tables = new Map<Place | undefined, { row: Place | undefined; heads: Map<number, number> }>();
  const heads = new Map<number, number>();
  for (const [at, line] of lines.entries()) {
    const cell = cellOf(line);
    if (!cell) continue;
    const table = cell.parent?.parent?.parent;
    const first = entryOf(tables, table, () => ({ row: cell.parent, heads: new Map() }));
    if (first.row === cell.parent) first.heads.set(cell.column, at);
    else if (first.heads.has(cell.column)) heads.set(at, first.heads.get(cell.column)!);
  }
  const named = [...tables.values()].flatMap(({ heads: row }) => {
    const cells = [...row.values()];
    const isHeader =
      cells.every((at) => cellOf(lines[at])!.tag === 'th') ||
      cells.some((at) => isLabel(at) && cells.includes(at + 1) && isLabel(at + 1));
    return cells.length > 1 && isHeader ? cells : [];
  });
  const areHeads = new Set(named);
  return new Map([...heads].filter(([, head]) => areHeads.has(head)).concat(named.map((head) => [head, -1])));
}

/** Whether a line holds the value of the label above it, and is not the next field after an empty one. */
function follows(above: Line, line: Line, { attribute, name, form }: Label): boolean {
  const [first, second] = [cellOf(above), cellOf(line)];
  if (first && second && first.parent !== second.parent)
    return first.column === second.column && first.tag !== second.tag;
  if (name === 'by' && form !== 'field' && above.block.parent !== line.block.parent) return false;
  if (above.block.tag === 'dt' && line.block.tag === 'dt') return false;
  return first !== second || line.block.tag === 'dd' || attribute.heading || !/^[^:\d]{1,25}:/.test(line.plain);
}

export function labelsOf(lines: readonly Line[], type: EntityType): Label[][] {
  const own = lines.map((line) => labelsIn(line, type));
  const closing = (line: number): Label | undefined =>
    own[line]?.find(({ end, form }) => end === lines[line].text.length && form !== 'prose');
  const isLabel = (line: number): boolean => closing(line) !== undefined && lines[line].text.length <= MAX_LABEL_LENGTH;
  const heads = headsOf(lines, isLabel);
  return own.map((labels, line) => {
    const over = heads.get(line) ?? (heads.get(line - 1) === -1 ? -1 : line - 1);
    const label = closing(over);
    const isMine = label && (heads.has(line) || follows(lines[over], lines[line], label));
    const isOwnLabel =
      lines[line].plain.endsWith(':') || labels.some(({ start, form }) => start === 0 && form === 'field');
    return isMine && !isOwnLabel ? [{ ...label, start: 0, end: 0 }, ...labels] : labels;
  });
}
