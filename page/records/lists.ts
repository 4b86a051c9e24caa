/** Reads a list by the site's rule for it, which is learned, or extended, where the list needs that. */
import { headersAt, underHeader } from './headers.js';
import { extendColumns, inferColumns } from './inference.js';
import { labelled, recurringLabels, tidy } from './labels.js';
import { spread, textOf, type Part } from './part.js';
import { labelsOf, writePattern, type Pattern } from './pattern.js';
import { Reading, type Value } from './reading.js';
import { partsAt, rowsOf, type Region } from './regions.js';
import type { Compiled, Rules } from './rules.js';
import { Cuts } from './runs.js';
import { digestOf, type ListRule } from './wrapper.js';

export interface List {
  readonly by: Compiled<ListRule>;
  readonly records: readonly Part[];
  /** Each record's. */
  readonly values: readonly (readonly Value[])[];
}

const SAMPLED = 24;
const MIN_FIT = 0.7;

/** Some records from all over, and one of each other shape. */
function sampleOf(records: readonly Part[]): Part[] {
  const shapes = new Map(records.map((record) => [record.shape, record]));
  return [...new Set([...spread(records, SAMPLED), ...spread([...shapes.values()], SAMPLED)])];
}

type Labelling = (record: Part) => Part;

function labelling(labels: Iterable<string>, headers: ReadonlyMap<Part, readonly string[]>): Labelling {
  const known = new Set(labels);
  return (record) => {
    const headed = underHeader(record, headers);
    return known.size > 0 && (headed === record || record.children.length > 1) ? labelled(headed, known) : headed;
  };
}

/** How much of what a rule requires a record has, and how much of the record it takes. A person may mean to take little. */
function likenessOf({ pattern, isCorrected }: Compiled, record: Part): number {
  const { fit, unplaced } = new Reading(pattern, record);
  return fit * (1 - ((isCorrected ? 0.25 : 1) * unplaced) / Math.max(1, record.length));
}

/** Reads records by no rule but their own likeness. */
export function readAlike(records: readonly Part[]): Value[][] {
  const sample = sampleOf(records);
  const label = labelling(recurringLabels(sample), new Map());
  const pattern = inferColumns(sample.map(label));
  return records.map((record) => new Reading(pattern, label(record)).values);
}

/** Reads a region that was found on the page. */
export function readRegion(body: Part, { path, opener, records }: Region, rules: Rules): List {
  const rows = rowsOf(records);
  const headers = headersAt(body, path, (row) => !rows.has(row));
  const sample = sampleOf(records);
  const recurring = recurringLabels(sample.map((record) => underHeader(record, headers)));
  const labellingFor = (pattern: Pattern): Labelling => labelling([...recurring, ...labelsOf(pattern)], headers);
  const fits = (one: Compiled): boolean => {
    const some = spread(records, 8).map(labellingFor(one.pattern));
    return some.reduce((sum, record) => sum + likenessOf(one, record), 0) >= MIN_FIT * some.length;
  };
  const learn = (): Compiled<ListRule> => {
    const pattern = writePattern(inferColumns(sample.map(labelling(recurring, headers))));
    const name = `list-${digestOf([path, pattern]).slice(0, 6)}`;
    return rules.learn<ListRule>({ kind: 'list', name, path, opener, dropped: [], rejected: [], pattern });
  };

  let by = rules.ofKind('list').find((one) => one.rule.path === path && fits(one)) ?? learn();
  const prepared = records.map(labellingFor(by.pattern));
  const read = ({ pattern }: Compiled): Reading[] => prepared.map((record) => new Reading(pattern, record));
  const readings = read(by);
  const overflowing = by.isCorrected ? [] : prepared.filter((_, at) => readings[at].unplaced > 0);
  const extended = overflowing.length > 0 && extendColumns(by.pattern, sampleOf(overflowing));
  if (!extended) return { by, records, values: readings.map(({ values }) => values) };
  by = rules.learn({ ...by.rule, pattern: writePattern(extended) });
  return { by, records, values: read(by).map(({ values }) => values) };
}

/** The records that a rule finds by itself, be it only one. */
export function readByRule(body: Part, by: Compiled<ListRule>): List {
  const { rule, pattern } = by;
  const labels = labelsOf(pattern);
  const isHeader = ({ children }: Part): boolean =>
    children.filter((cell) => labels.includes(tidy(textOf(cell)))).length > children.length / 2;
  const label = labelling(labels, headersAt(body, rule.path, isHeader));
  const likeness = (record: Part): number => likenessOf(by, label(record));
  const records = partsAt(body, rule.path).flatMap((holder) =>
    new Cuts(holder).records(rule.opener, likeness, MIN_FIT),
  );
  return { by, records, values: records.map((record) => new Reading(pattern, label(record)).values) };
}
