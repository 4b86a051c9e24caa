/** The parts of a page that each describe an entity of their own: the rows of a table, or the cards of a list. */
import { groupBy } from '../../schemas/group-by.js';
import { findingsInSpan, type Finding } from './findings.js';
import { around, type Place } from './lines.js';
import type { Survey } from './survey.js';

export interface Row {
  readonly lines: readonly number[];
  readonly findings: readonly Finding[];
}

const lineOf = ({ span }: Finding): number => span!.line;

/** The most lines in which one rule gives one attribute, in like places, values that are not all the same. */
function longestColumn({ lines }: Survey, findings: readonly Finding[]): number[] {
  const telling = findings.filter(
    ({ attribute, source }) => !attribute.many && (/^(label|pattern)/.test(source) || attribute.format),
  );
  const columns = groupBy(telling, (finding) => {
    const tags = around(lines[lineOf(finding)].block, 4).map(({ tag }) => tag);
    return [`${finding.attribute.name} ${finding.source} ${tags.join()}`];
  });
  const [longest = []] = [...columns.values()]
    .map((column) => new Map(column.map((finding) => [lineOf(finding), finding.normal])))
    .filter((values) => new Set(values.values()).size > 1)
    .map((values) => [...values.keys()])
    .sort((a, b) => b.length - a.length);
  return longest;
}

/** A row with no label for its name is called by its heading, its first link, or its first words. */
function nameOf(survey: Survey, row: Row): Finding[] {
  const placeOf = (line: number): Place => survey.lines[line].runs[0].place;
  const line =
    row.lines.find((at) => placeOf(at).level > 0) ?? row.lines.find((at) => placeOf(at).link) ?? row.lines[0];
  const { end } = survey.lines[line].runs[0];
  const name = survey.type.attributes.find(({ heading }) => heading);
  const isTaken = row.findings.some(
    ({ attribute, span }) => attribute === name || (span!.line === line && span!.start < end),
  );
  if (!name || isTaken || survey.labels[line][0]?.start === 0) return [];
  return findingsInSpan(survey, name, { line, start: 0, end }, { source: 'row', confidence: 0.6 });
}

/** Each row is the largest element around just one value of the longest column, and must say at least two things. */
export function rowsOf(survey: Survey, findings: readonly Finding[]): Row[] {
  const placed = findings.filter(({ span, source }) => span && source !== 'heading');
  const holders = groupBy(longestColumn(survey, placed), (line) => around(survey.lines[line].block));
  if (holders.size === 0) return [];
  const owners = survey.lines.map(({ block }) =>
    around(block)
      .filter((place) => holders.get(place)?.length === 1)
      .slice(-1),
  );
  const findingsIn = groupBy(placed, (finding) => owners[lineOf(finding)]);
  const rows = groupBy(owners.keys(), (line) => owners[line]);
  return [...rows]
    .filter(([, lines]) => rows.size > 2 || !lines.includes(survey.heading?.line ?? -1))
    .map(([place, lines]) => ({ lines, findings: findingsIn.get(place)! }))
    .map((row) => ({ ...row, findings: [...nameOf(survey, row), ...row.findings] }))
    .filter((row) => new Set(row.findings.map(({ attribute }) => attribute)).size > 1);
}
