/** The records among one part's children. A record may be one child, or several, such as a term and its description. */
import { BLOCK_TAGS } from '../tags.js';
import { similarity } from './matching.js';
import { branch, coreOf, Gap, NONE, RECORD, spread, stepOf, TEXT, type Part } from './part.js';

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

type Likeness = (record: Part) => number;

const MIN_SIMILARITY = 0.5;
const MAX_OPENERS = 8;
const MAX_LINES = 64;
const MAX_TRIMMED_LINES = 16;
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

const recordOf = (lines: readonly Line[]): Part =>
  branch(RECORD, NONE, lines.length === 1 ? lines[0] : ([] as Part[]).concat(...lines));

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

  /** The records that `likeness` rates at `least` or more. */
  records(opener: string, likeness: Likeness, least: number): Part[] {
    return this.#trimmed(opener, likeness, least).filter((record) => record.leaves > 0 && likeness(record) >= least);
  }

  /** The lines from an opener to the next. A separator marks only where the first ends, so that is as long as the second. */
  #stretch(opener: string, at: number): Line[] {
    const starts = this.#starts.get(opener)!;
    const end = Math.min(starts[at + 1] ?? Infinity, starts[at] + MAX_LINES);
    const isUnopened = at === 0 && starts.length > 2 && opener.startsWith('after');
    return this.#lines.slice(
      isUnopened ? Math.max(0, starts[1] - (starts[2] - starts[1])) : starts[at],
      isUnopened ? starts[1] : end,
    );
  }

  /** Each stretch, without what follows its record and would make it less like. */
  #trimmed(opener: string, likeness: Likeness, least: number): Part[] {
    const starts = this.#starts.get(opener) ?? [];
    const longest = starts.reduce((most, start, at) => Math.max(most, start - (starts[at - 1] ?? start)), 0);
    return starts.map((_, at) => {
      const lines = this.#stretch(opener, at);
      const isLast = at === starts.length - 1;
      let record = recordOf(lines);
      for (
        let end = Math.min(lines.length - 1, MAX_TRIMMED_LINES), score = end && likeness(record);
        end > 0 && score < 1;
        end--
      ) {
        if (!isLast && score >= least && !mayIntrude(lines, end)) break;
        const shorter = recordOf(lines.slice(0, end));
        if (likeness(shorter) > score || (isLast && end === longest)) [record, score] = [shorter, likeness(shorter)];
      }
      return record;
    });
  }

  #runFrom(opener: string): Run | undefined {
    // The last may run on into what follows the list.
    const closed = [...this.#starts.get(opener)!.keys()].slice(0, -1);
    const model = mostTypical(spread(closed, MODELS_TRIED).map((at) => recordOf(this.#stretch(opener, at))));
    const likeness = likenessTo(model);
    const records = this.#trimmed(opener, likeness, MIN_SIMILARITY).filter(
      (record) =>
        record.leaves > 0 && likeness(record) >= (isNamedAs(model, record) ? MIN_SIMILARITY / 2 : MIN_SIMILARITY),
    );
    const regularity = records.reduce((sum, record) => sum + likeness(record), 0) / records.length;
    return records.length > 1 ? { opener, model, regularity, records } : undefined;
  }
}

/** The one that is most like the others, and says something. */
function mostTypical(records: readonly Part[]): Part {
  const support = records.map(() => 1);
  records.forEach((one, i) => {
    for (let j = 0; j < i; j++) {
      const score = similarity(one, records[j]);
      support[i] += score;
      support[j] += score;
    }
  });
  const scores = records.map(({ length }, at) => support[at] * Math.log(2 + length));
  return records[scores.indexOf(Math.max(...scores))];
}

/** The page gives both the same class, or makes both items of a list. Then one may lack much that the other has. */
function isNamedAs({ children: [a, ...rest] }: Part, { children: [b], length }: Part): boolean {
  const isItem = a.tag === 'li' || (a.tag !== TEXT && a.classes.length > 0);
  return isItem && rest.length === 0 && length > 0 && a.tag === b.tag && a.classes[0] === b.classes[0];
}

/** Between two records, a line may be something else, such as the next group's heading, only if it stands apart. */
function mayIntrude(lines: readonly Line[], at: number): boolean {
  const [{ tag, gap }] = lines[at];
  return (
    gap > Gap.line ||
    /^h\d$/.test(tag) ||
    (BLOCK_TAGS.has(tag) && tag !== 'dd' && (at === 1 || tag !== lines[at - 1][0].tag))
  );
}

/** Each shape is matched once. */
export function likenessTo(model: Part): Likeness {
  const known = new Map<number, number>();
  return (record) => known.get(record.shape) ?? known.set(record.shape, similarity(model, record)).get(record.shape)!;
}

/** Whether a record is only several smaller ones, as a row of a grid is. */
export function isBundle(record: Part): boolean {
  const lines = linesOf(coreOf(record))
    .slice(0, 2 * MAX_TRIMMED_LINES)
    .map((line) => recordOf([line]))
    .filter(({ length }) => length > 0);
  for (let period = 1; period <= lines.length / 2; period++) {
    const first = branch(RECORD, NONE, lines.slice(0, period));
    const repeats = lines.slice(period).every((line, at) => similarity(line, lines[at]) >= 0.75);
    if (repeats && lines.length % period === 0)
      return first.leaves > 1 || first.linkedLength > 20 || record.children.length > 1;
  }
  return false;
}
