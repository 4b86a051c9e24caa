/** The records among one part's children. A record may be one child, or several, such as a term and its description. */
import { entryOf } from '../../schemas/remembered.js';
import { linesOf, mayIntrude, openersOf, recordOf, type Line } from './lines.js';
import { similarity } from './matching.js';
import { spread, TEXT, type Part } from './part.js';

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

/** The ways to cut one part's children into records. */
export class Cuts {
  readonly #lines: Line[];
  readonly #starts = new Map<string, number[]>();

  constructor(parent: Part) {
    this.#lines = linesOf(parent);
    this.#lines.forEach((line, at) => {
      for (const opener of openersOf(line)) entryOf(this.#starts, opener, () => []).push(at);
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
      if (lines.length <= 1) return record;
      let score = likeness(record);
      for (let end = Math.min(lines.length - 1, MAX_TRIMMED_LINES); end > 0 && score < 1; end--) {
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

/** Each shape is matched once. */
export function likenessTo(model: Part): Likeness {
  const known = new Map<number, number>();
  return (record) => entryOf(known, record.shape, () => similarity(model, record));
}
