/** The parts of a page that each describe an entity of their own: the rows of a table, or the cards of a list. */
import { around, pathOf, runAt, type Place } from './lines.js';
import { findingAt } from './rules.js';
import type { Finding, Survey } from './survey.js';

export interface Row {
  readonly lines: readonly number[];
  readonly findings: readonly Finding[];
}

/**
 * One label that gives several values in like places marks a list. Each row is the largest element around one of those
 * values alone, and must say at least two things.
 */
export function rowsOf(survey: Survey, findings: readonly Finding[]): Row[] {
  const { lines, type } = survey;
  const placed = findings.filter(({ span, source }) => span && source !== 'heading');
  const columns = new Map<string, Map<number, string>>();
  for (const { attribute, source, span, normal } of placed.filter(
    ({ attribute, source }) => !attribute.many && (/^(label|pattern)/.test(source) || attribute.format),
  )) {
    const column = `${attribute.name} ${source} ${pathOf(lines[span!.line].block).replace(/\.[^<]*/g, '')}`;
    (columns.get(column) ?? columns.set(column, new Map()).get(column)!).set(span!.line, normal);
  }
  const [longest] = [...columns.values()]
    .filter((column) => new Set(column.values()).size > 1)
    .sort((a, b) => b.size - a.size);
  if (!longest) return [];

  const holders = new Map<Place, number>();
  for (const line of longest.keys())
    for (const place of around(lines[line].block)) holders.set(place, (holders.get(place) ?? 0) + 1);
  const rowOf = (line: number): Place | undefined =>
    around(lines[line].block).findLast((place) => holders.get(place) === 1);
  const rows = new Map<Place | undefined, { lines: number[]; findings: Finding[] }>();
  const owners = lines.map((_, line) => rowOf(line));
  for (const [line, place] of owners.entries())
    if (place) (rows.get(place) ?? rows.set(place, { lines: [], findings: [] }).get(place)!).lines.push(line);
  for (const finding of placed) rows.get(owners[finding.span!.line])?.findings.push(finding);

  const name = type.attributes.find(({ heading }) => heading);
  return [...rows.values()]
    .filter((row) => !row.lines.includes(survey.heading?.line ?? -1) || rows.size > 2)
    .map((row) => {
      const line =
        row.lines.find((at) => lines[at].runs[0].place.level > 0) ??
        row.lines.find((at) => lines[at].runs[0].place.link) ??
        row.lines[0];
      const isFree =
        name &&
        !row.findings.some(
          ({ attribute, span }) =>
            attribute === name || (span!.line === line && span!.start < runAt(lines[line], 0).end),
        );
      const named =
        isFree && survey.labels[line][0]?.start !== 0
          ? findingAt(survey, name, { line, start: 0, end: lines[line].runs[0].end }, 'row', 0.6)
          : [];
      return { ...row, findings: [...named, ...row.findings] };
    })
    .filter((row) => new Set(row.findings.map(({ attribute }) => attribute)).size > 1);
}
