/** A page's repeated regions, and which of them is its list. */
import { entryOf } from '../../schemas/remembered.js';
import { similarity } from './matching.js';
import { coreOf, isAsideOf, isCell, stepOf, textOf, type Part } from './part.js';
import { Cuts, likenessTo, type Run } from './runs.js';
import { FULL_LENGTH, isBundle, weigh } from './weight.js';

export interface Region extends Run {
  /** The steps from `body` to the parts that hold the records. */
  readonly path: string;
  readonly isAside: boolean;
  /** How much it looks like the data that the page is there to show. */
  readonly weight: number;
}

const SAMPLED = 12;
const MAX_OPEN_RUNS = 4;

/** The first row of a table may be its header, and the first or last of any list a bar of buttons. */
function withoutOddEnds(run: Run): Run {
  const { records, model } = run;
  if (records.length < 4) return run;
  const inner = records.slice(1, -1);
  const likeness = likenessTo(model);
  const [least, shortest] = inner.reduce(
    ([score, length], record) => [Math.min(score, likeness(record)), Math.min(length, record.length)],
    [1, Infinity],
  );
  const areLinked = inner.every(({ link }) => link);
  const isOdd = (record: Part): boolean =>
    (areLinked && !record.link) ||
    (likeness(record) < least - 0.1 && (likeness(record) < 0.7 || record.length < shortest / 2));
  const isHeader = (record: Part): boolean =>
    coreOf(record).children.some(isCell) &&
    !/\d/.test(textOf(record)) &&
    inner.slice(0, SAMPLED).every((row) => /\d/.test(textOf(row)));
  const [first, last] = [records[0], records[records.length - 1]];
  return { ...run, records: records.slice(Number(isOdd(first) || isHeader(first)), isOdd(last) ? -1 : undefined) };
}

function bestRunOf(part: Part): Run | undefined {
  if (part.children.length < 2 || (part.tag === 'tr' && part.children.every(({ leaves }) => leaves < 2)))
    return undefined;
  const runs = new Cuts(part).runs().map(withoutOddEnds);
  const weights = runs.length > 1 ? runs.map(weigh) : [0];
  return runs[weights.indexOf(Math.max(...weights))];
}

const areAlike = (a: Part, b: Part, least: number): boolean =>
  Math.max(a.length, b.length) < 4 * Math.min(a.length, b.length) + 20 && similarity(a, b) >= least;

/** The parts at one path, in order, each with its own best run. */
interface Place {
  readonly holders: [Part, Run | undefined][];
  isAside: boolean;
}

/** A grid's last row may have one record, which repeats nothing beside it. */
function straysIn(holder: Part, { opener, model }: Run): readonly Part[] {
  if (model.leaves < 2 || !holder.children.some(({ tag }) => tag === model.children[0].tag)) return [];
  return new Cuts(holder).records(opener, (record) => Number(areAlike(model, record, 0.9)), 1);
}

/** Runs that are alike and at one path make one region, as the rows of a grid and the groups of a list do. */
function runsAt({ holders }: Place): Run[] {
  const runs: (Run & { records: Part[] })[] = [];
  const start = (run: Run): (typeof runs)[number] => runs[runs.push({ ...run, records: [] }) - 1];
  const first = holders.find(([, run]) => run)?.[1];
  if (!first || holders.length === 1) return first ? [first] : [];
  let current = start(first);
  for (const [holder, run] of holders) {
    if (run) current = runs.slice(-MAX_OPEN_RUNS).find(({ model }) => areAlike(model, run.model, 0.75)) ?? start(run);
    for (const record of run?.records ?? straysIn(holder, current)) current.records.push(record);
  }
  return runs;
}

/** Nothing inside a long list of short, like records could outweigh it. */
const isFinal = ({ records, regularity, model }: Run): boolean =>
  records.length >= 10 && regularity >= 0.85 && model.length <= FULL_LENGTH && !isBundle(model);

/** Every repeated region, the weightiest first. Given `counts`, only the records that it accepts are kept. */
export function regionsOf(body: Part, counts?: (record: Part) => boolean): Region[] {
  const places = new Map<string, Place>();
  const visit = (part: Part, path: string, isAside: boolean): void => {
    const place = entryOf(places, path, () => ({ holders: [], isAside }));
    const run = bestRunOf(part);
    place.holders.push([part, run]);
    place.isAside &&= isAside;
    const done =
      run && isFinal(run) ? rowsOf(run.records.filter(({ length }) => length <= 2 * FULL_LENGTH)) : undefined;
    for (const child of part.children) {
      if (child.leaves > 1 && child.length > 0 && !done?.has(child))
        visit(child, `${path} > ${stepOf(child)}`, isAside || isAsideOf(body, child));
    }
  };
  visit(body, 'body', false);
  const regions: Region[] = [];
  for (const [path, place] of places) {
    for (const found of runsAt(place)) {
      const run = counts ? { ...found, records: found.records.filter(counts) } : found;
      const { isAside } = place;
      if (run.records.length > 0) regions.push({ ...run, path, isAside, weight: weigh(run) * (isAside ? 0.2 : 1) });
    }
  }
  return regions.sort((a, b) => b.weight - a.weight);
}

/** The siblings that some records are made of. */
export function rowsOf(records: readonly Part[]): Set<Part> {
  const rows = new Set<Part>();
  for (const { children } of records) for (const child of children) rows.add(child);
  return rows;
}

/** The parts that a region's path leads to. */
export const partsAt = (body: Part, path: string): Part[] =>
  path
    .split(' > ')
    .slice(1)
    .reduce(
      (parts, step) => parts.flatMap(({ children }) => children.filter((child) => stepOf(child) === step)),
      [body],
    );
