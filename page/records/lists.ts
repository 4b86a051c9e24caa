/** Reads a list by the site's rule for it, which is learned, or extended, where the list needs that. */
import { headersAt, underHeader } from './headers.js';
import { extendColumns, inferColumns } from './inference.js';
import { labelled, recurringLabels } from './labels.js';
import { spread, type Part } from './part.js';
import { labelsOf, writePattern, type Pattern } from './pattern.js';
import { Reading, type Value } from './reading.js';
import { partsAt, type Region } from './regions.js';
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

function labelling(labels: Iterable<string>, headers: ReadonlyMap<Part, readonly string[]>): (record: Part) => Part {
  const known = new Set(labels);
  return (record) => {
    const headed = underHeader(record, headers);
    return known.size > 0 ? labelled(headed, known) : headed;
  };
}

/** How much of what a pattern requires a record has, times how much of the record the pattern takes. */
function likenessOf(pattern: Pattern, record: Part): number {
  const { fit, unplaced } = new Reading(pattern, record);
  return fit * (1 - unplaced / Math.max(1, record.length));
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
  const rows = new Set(records.flatMap(({ children }) => children));
  const headers = headersAt(body, path, (row) => !rows.has(row));
  const sample = sampleOf(records);
  const recurring = recurringLabels(sample.map((record) => underHeader(record, headers)));
  const labellingFor = (pattern: Pattern): ((record: Part) => Part) =>
    labelling([...recurring, ...labelsOf(pattern)], headers);

  let by = rules.ofKind('list').find(({ rule, pattern }) => {
    const likenesses =
      rule.path === path
        ? spread(records, 8)
            .map(labellingFor(pattern))
            .map((record) => likenessOf(pattern, record))
        : [0];
    return likenesses.reduce((sum, likeness) => sum + likeness) >= MIN_FIT * likenesses.length;
  });
  if (!by) {
    const pattern = writePattern(inferColumns(sample.map(labelling(recurring, headers))));
    by = rules.learn<ListRule>({
      kind: 'list',
      name: `list-${digestOf([path, pattern]).slice(0, 6)}`,
      path,
      opener,
      dropped: [],
      rejected: [],
      pattern,
    });
  }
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
  const label = labelling(
    labels,
    headersAt(body, rule.path, (_, names) => names.filter((name) => labels.includes(name)).length > names.length / 2),
  );
  const records = partsAt(body, rule.path).flatMap((holder) =>
    new Cuts(holder)
      .records(rule.opener, (record) => likenessOf(pattern, label(record)), MIN_FIT)
      .map(([record]) => record),
  );
  return { by, records, values: records.map((record) => new Reading(pattern, label(record)).values) };
}
