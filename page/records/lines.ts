/** A part's children as lines, of which records are made, and what marks a line as a record's first. */
import { BLOCK_TAGS } from '../tags.js';
import { branch, Gap, NONE, RECORD, stepOf, type Part } from './part.js';

/** Siblings between which no record starts: a block, or a line of text. */
export type Line = readonly Part[];

export function linesOf({ children }: Part): Line[] {
  const lines: Part[][] = [];
  children.forEach((child, at) => {
    const isApart =
      at === 0 || child.gap >= Gap.line || BLOCK_TAGS.has(child.tag) || BLOCK_TAGS.has(children[at - 1].tag);
    if (isApart) lines.push([child]);
    else lines[lines.length - 1].push(child);
  });
  return lines.length > 1 ? lines : children.map((child) => [child]);
}

function firstText(parts: readonly Part[]): Part | undefined {
  const part = parts.find(({ length }) => length > 0);
  return part?.children.length ? firstText(part.children) : part;
}

/** What a line has that could mark the start of a record, from the most general. */
export function openersOf(line: Line): string[] {
  const [first] = line;
  const lead = firstText(line);
  if (!lead) return [`${first.tag} image`];
  const start = lead.link
    ? 'link'
    : /^\W?\d+\W{0,2}$|^\d+[.)、] ?\D/.test(lead.text)
      ? 'number'
      : (lead.classes[0] ?? 'text');
  const openers = [first.tag, `${first.tag} ${start}`];
  if (first.classes.length > 0) openers.push(stepOf(first));
  if (line.some(({ link }) => link)) openers.push(`${first.tag} with link`);
  if (first.children.length > 1) openers.push(`${first.tag} of ${first.children.length}`);
  if (first.gap > Gap.line) openers.push(first.gap === Gap.rule ? 'after rule' : 'after blank');
  return openers;
}

export const recordOf = (lines: readonly Line[]): Part =>
  branch(RECORD, NONE, lines.length === 1 ? lines[0] : ([] as Part[]).concat(...lines));

/** Between two records, a line may be something else, such as the next group's heading, only if it stands apart. */
export function mayIntrude(lines: readonly Line[], at: number): boolean {
  const [{ tag, gap }] = lines[at];
  return (
    gap > Gap.line ||
    /^h\d$/.test(tag) ||
    (BLOCK_TAGS.has(tag) && tag !== 'dd' && (at === 1 || tag !== lines[at - 1][0].tag))
  );
}
