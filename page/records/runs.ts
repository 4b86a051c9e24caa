/** The records among one part's children. A record may be one child, or several, such as a term and its description. */
import { BLOCK_TAGS } from '../tags.js';
import { similarity } from './matching.js';
import { branch, coreOf, Gap, NONE, RECORD, spread, stepOf, type Part } from './part.js';

/** Siblings between which no record starts: a block, or a line of text. */
type Line = readonly Part[];

export interface Run {
  /** What the first line of each record has. */
  readonly opener: string;
  readonly records: readonly Part[];
  /** The most typical of them. */
  readonly model: Part;
  /** The mean of their similarities to the model. */
  readonly regularity: number;
}

export const MIN_SIMILARITY = 0.5;
const MAX_OPENERS = 8;
const MAX_LINES = 16;
const MODELS_TRIED = 5;

function linesOf({ children }: Part): Line[] {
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
function openersOf(line: Line): string[] {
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

const recordOf = (lines: readonly Line[]): Part => branch(RECORD, NONE, lines.length === 1 ? lines[0] : lines.flat());

/** The ways to cut one part's children into records. */
export class Cuts {
  readonly #lines: Line[];
  readonly #starts = new Map<string, number[]>();

  constructor(parent: Part) {
    this.#lines = linesOf(parent);
    this.#lines.forEach((line, at) => {
      for (const opener of openersOf(line))
        (this.#starts.get(opener) ?? this.#starts.set(opener, []).get(opener)!).push(at);
    });
    // Nothing need come before the first record.
    for (const [opener, starts] of this.#starts) if (opener.startsWith('after') && starts[0] > 0) starts.unshift(0);
  }

  /** A run for each of the commonest openers that cuts the lines differently. */
  runs(): Run[] {
    const distinct = new Map<string, string>();
    const repeated = [...this.#starts].filter(([, starts]) => starts.length > 1);
    for (const [opener, starts] of repeated) {
      const cut = `${starts.length} ${starts[0]} ${starts.reduce((sum, at) => sum + at)}`;
      if (!distinct.has(cut)) distinct.set(cut, opener);
    }
    const count = (opener: string): number => this.#starts.get(opener)!.length;
    const openers = [...distinct.values()].sort((a, b) => count(b) - count(a)).slice(0, MAX_OPENERS);
    return openers.flatMap((opener) => this.#runFrom(opener) ?? []);
  }

  /** The lines from each opener to the next. */
  stretches(opener: string): Line[][] {
    const starts = this.#starts.get(opener) ?? [];
    return starts.map((start, at) => this.#lines.slice(start, Math.min(starts[at + 1] ?? Infinity, start + MAX_LINES)));
  }

  /** The records that `likeness` rates at `least` or more. What follows a record, and would make it less like, is left off. */
  records(opener: string, likeness: (record: Part) => number, least: number): [Part, number][] {
    const stretches = this.stretches(opener);
    const longest = stretches.slice(0, -1).reduce((most, { length }) => Math.max(most, length), 0);
    return stretches.flatMap((stretch, at) => {
      const lines = at === 0 && longest > 0 && opener.startsWith('after') ? this.#beforeSeparator(stretches) : stretch;
      let record = recordOf(lines);
      let score = likeness(record);
      const isLast = at === stretches.length - 1;
      for (let end = lines.length - 1; end > 0 && score < 1; end--) {
        // Between two records, only a block can be something else, such as the heading of the next group.
        if (!isLast && score >= least && !isIntruder(lines[end][0])) break;
        const shorter = recordOf(lines.slice(0, end));
        const shorterScore = likeness(shorter);
        if (shorterScore > score || (isLast && end === longest)) [record, score] = [shorter, shorterScore];
      }
      return score >= least && record.leaves > 0 ? [[record, score] as [Part, number]] : [];
    });
  }

  /** A separator marks only where the first record ends. It is taken to be as long as the second. */
  #beforeSeparator([first, second]: readonly Line[][]): Line[] {
    return first.slice(-second.length);
  }

  #runFrom(opener: string): Run | undefined {
    const stretches = this.stretches(opener);
    // The last may run on into what follows the list.
    const tried = spread(stretches.slice(0, -1), MODELS_TRIED).map(recordOf);
    const support = tried.map(
      (one) => tried.reduce((sum, other) => sum + similarity(one, other), 0) * Math.log(2 + one.length),
    );
    const model = tried[support.indexOf(Math.max(...support))];
    const rated = this.records(opener, likenessTo(model), MIN_SIMILARITY);
    if (rated.length < 2) return undefined;
    const regularity = rated.reduce((sum, [, score]) => sum + score, 0) / rated.length;
    return { opener, model, regularity, records: rated.map(([record]) => record) };
  }
}

const isIntruder = ({ tag, gap }: Part): boolean => gap > Gap.line || (BLOCK_TAGS.has(tag) && tag !== 'dd');

/** Each shape is matched once. */
export function likenessTo(model: Part): (record: Part) => number {
  const known = new Map<number, number>();
  return (record) => known.get(record.shape) ?? known.set(record.shape, similarity(model, record)).get(record.shape)!;
}

/** Whether a record is only several smaller ones, as a row of a grid is. */
export function isBundle(record: Part): boolean {
  const lines = linesOf(coreOf(record))
    .map((line) => recordOf([line]))
    .filter(({ length }) => length > 0)
    .slice(0, MAX_LINES);
  for (let period = 1; period <= lines.length / 2; period++) {
    const first = branch(RECORD, NONE, lines.slice(0, period));
    const repeats = lines.slice(period).every((line, at) => similarity(line, lines[at]) >= 0.75);
    if (repeats && lines.length % period === 0)
      return first.leaves > 1 || first.linkedLength > 20 || record.children.length > 1;
  }
  return false;
}
