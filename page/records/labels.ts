/** Finds the values that a page names: "Price: 12", a header and its cell, a term and its description. */
import { BLOCK_TAGS } from '../tags.js';
import { branch, Gap, leaf, leavesOf, NONE, RECORD, TEXT, textOf, withChildren, type Part } from './part.js';

/** The only words that count as labels. */
type Known = Pick<ReadonlySet<string>, 'has'>;
const ANY: Known = { has: () => true };

const MAX_LABEL_LENGTH = 40;
/** A larger part is a section under a heading, and no value. */
const MAX_VALUE_LEAVES = 30;
/** A table of two columns that has more rows is a list. */
const MAX_SHEET_ROWS = 40;

const COLON = /[:：]/;
const LABEL_CLASS = /(^|[_-])(label|key)$/i;
/** A label opens its text, or follows another's value. Neither a time nor an address has one. */
const OPENING =
  /^[^\p{L}\p{N}]{0,2}((?:\p{Script=Han}[ ]?){2,8}|\p{L}[\p{L}\d./()#-]{0,20}(?: [\p{L}./()#&-]{1,20}){0,2}) ?(?:：|:(?!\/\/)(?:(?<!\d:)|(?!\d)))/u;
const FOLLOWING =
  /(?<=[ ,;|，；。])((?:\p{Script=Han} \p{Script=Han}(?= ?[:：])|\p{Script=Han}{2,6})(?= ?[:：])|\p{Lu}[\p{L}\d-]{1,20}(?=: )) ?[:：]/gu;
const LEADING = /^[\s:：|·•]+/;
/** At a value's end: what parts it from the next, or a bracket that opened before its label. */
const TRAILING = /(?:[\s,;|·•，；]|\s[/-])+$/;
const UNOPENED = /^([^([（【]*)[)\]）】]$/;

/** Chinese labels are often spaced out, to line up. Brackets and braces belong to the wrapper's notation. */
export const tidy = (label: string): string =>
  label
    .replace(/^[^\p{L}\p{N}]+|[\s:：*]{1,8}$|[[\]{}【】]|(?<=\p{Script=Han}) (?=\p{Script=Han})/gu, '')
    .replace(/\s+/g, ' ')
    .trim();

const couldName = ({ leaves, link, text, label, length }: Part): boolean =>
  leaves === 1 && !link && !label && length <= MAX_LABEL_LENGTH && /\p{L}/u.test(text);

/** Cuts a text before and after each label in it. */
function split(part: Part, known: Known): Part[] {
  const opening = !part.link && !part.label && COLON.test(part.text) && OPENING.exec(part.text);
  if (!opening || opening[0].length === part.text.length || !known.has(tidy(opening[1]))) return [part];
  const rest = part.text.slice(opening[0].length);
  const parts = [leaf(`${opening[1]}:`, part.gap, part)];
  const addValue = (text: string): unknown => text.trim() && parts.push(leaf(text.trim(), Gap.space, part));
  let from = 0;
  for (const { 0: whole, 1: label, index } of rest.matchAll(FOLLOWING)) {
    if (!known.has(tidy(label))) continue;
    addValue(rest.slice(from, index));
    parts.push(leaf(`${label}:`, Gap.space, part));
    from = index + whole.length;
  }
  addValue(rest.slice(from));
  return parts;
}

/** Whether a part's rows each pair a different name with a value, with nothing but their places to show it. */
function isPairs({ children }: Part): boolean {
  if (children.length < 3 || children.length > MAX_SHEET_ROWS) return false;
  const pairs = children.filter(({ children: cells, tag }) => {
    const isPair =
      cells.length === 2 ||
      (tag === 'tr' && cells.length === 4 && couldName(cells[2]) && cells[0].shape !== cells[1].shape);
    return (
      isPair &&
      couldName(cells[0]) &&
      cells[0].tag !== TEXT &&
      !/^h\d/.test(cells[0].tag) &&
      cells[1].tag !== 'th' &&
      cells[1].leaves <= 4
    );
  });
  const hasHeader = children[0].children.length > 1 && children[0].children.every(({ tag }) => tag === 'th');
  return !hasHeader && new Set(pairs.map(({ text }) => text)).size >= Math.max(3, 0.7 * children.length);
}

function labelAt(parts: readonly Part[], at: number, isPaired: boolean): string | undefined {
  const [part, next] = [parts[at], parts.at(at + 1)];
  if (!couldName(part)) return undefined;
  const isMarked =
    COLON.test(part.text.at(-1)!) ||
    COLON.test(next?.text[0] ?? '') ||
    (part.tag === 'th' && next?.tag === 'td' && parts.at(at + 2)?.tag !== 'td') ||
    (part.tag === 'dt' && next?.tag === 'dd') ||
    (isPaired && at % 2 === 0) ||
    part.classes.some((name) => LABEL_CLASS.test(name));
  return isMarked ? tidy(part.text) : undefined;
}

const hasLabel = (part: Part): boolean => part.label !== '' || (part.leaves > 1 && part.children.some(hasLabel));

/** Where the value that starts at `from` ends: at the next label, or with its line or cell. */
function endOfValue(parts: readonly Part[], from: number, isPaired: boolean): number {
  let [end, leaves] = [from, 0];
  for (; end < parts.length; end++) {
    const part = parts[end];
    const previous = parts[end - 1];
    const hasBegun = end > from && !(end === from + 1 && /^[:：]$/.test(previous.text));
    const startsAnew = part.gap >= Gap.line || BLOCK_TAGS.has(part.tag) || BLOCK_TAGS.has(previous.tag);
    if (hasBegun && startsAnew && !(part.tag === 'dd' && previous.tag === 'dd')) break;
    if ((leaves += part.leaves) > MAX_VALUE_LEAVES || hasLabel(part) || labelAt(parts, end, isPaired)) break;
  }
  return end;
}

function valueOf(label: string, gap: number, parts: readonly Part[]): Part {
  const whole = parts.length === 1 ? parts[0] : branch(RECORD, NONE, parts);
  const text = textOf(whole).replace(LEADING, '').replace(UNOPENED, '$1');
  const trailing = TRAILING.exec(text.slice(-8))?.[0].length ?? 0;
  return leaf(text.slice(0, text.length - trailing), gap, { label, link: whole.link, image: whole.image });
}

/** The same tree, in which each label and its value are one leaf. */
export function labelled(part: Part, known = ANY, isPaired = false): Part {
  const isHeading = part.tag === 'h1' || part.tag === 'h2' || (part.tag === 'h3' && part.leaves === 1);
  if (part.children.length === 0 || isHeading || (part.leaves === 1 && !COLON.test(part.text))) return part;
  const areRowsPaired = isPairs(part);
  const parts: Part[] = [];
  for (const child of part.children) {
    if (child.tag === TEXT) for (const piece of split(child, known)) parts.push(piece);
    else parts.push(labelled(child, known, areRowsPaired));
  }
  const children: Part[] = [];
  for (let at = 0; at < parts.length;) {
    const label = labelAt(parts, at, isPaired);
    const end = label && known.has(label) ? endOfValue(parts, at + 1, isPaired) : at + 1;
    // A label that is all of its element may yet have a value beside that.
    const isLabel = label && known.has(label) && (end > at + 1 || parts.length > 1);
    children.push(isLabel ? valueOf(label, parts[at].gap, parts.slice(at + 1, end)) : parts[at]);
    at = end;
  }
  const isSame = children.length === part.children.length && children.every((child, at) => child === part.children[at]);
  return isSame ? part : withChildren(part, children);
}

export const labelsIn = (part: Part): Set<string> =>
  new Set(leavesOf(part).flatMap(({ label, text }) => (text && label) || []));

/** Words before a colon are a label if two of the trees, and this share of them, have them. */
const LABEL_SHARE = 0.15;

export function recurringLabels(trees: readonly Part[]): Set<string> {
  const counts = new Map<string, number>();
  for (const label of trees.flatMap((tree) => [...labelsIn(labelled(tree))]))
    counts.set(label, (counts.get(label) ?? 0) + 1);
  return new Set([...counts.keys()].filter((label) => counts.get(label)! >= Math.max(2, LABEL_SHARE * trees.length)));
}
