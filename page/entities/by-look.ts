/** Values with no label: known by their class, by a form that is theirs alone, or by the only unit of its kind. */
import { findingOf, findingsUpToLabel, type Finding, type Grounds } from './findings.js';
import { runAt, type Line } from './lines.js';
import { unitOf } from './measures.js';
import { isDisowned, isNamed } from './naming.js';
import { nearness, type Candidate, type Survey } from './survey.js';

function standsAlone(line: Line, { start, end, bare }: Candidate): boolean {
  const [run, rest] = [runAt(line, start), line.text.length - (end - start)];
  return bare ? rest < 3 : rest < 30 || (start === run.start && end === run.end && line.text.length < 150);
}

function groundsFor(survey: Survey, line: number, candidate: Candidate): Grounds | undefined {
  const { attribute, bare, start } = candidate;
  const { kind, unit = '' } = attribute;
  const content = survey.lines[line];
  const near = nearness(survey, line);
  if (isDisowned(content, start, attribute)) return undefined;
  if (kind === 'identifier' && !bare) return { source: 'form', confidence: 0.55 + 0.2 * near };
  // As in a citation: "Publisher: Heron Press (May 2004)".
  if (kind === 'date' && content.plain[start - 1] === '(' && survey.labels[line].some(({ form }) => form === 'field')) {
    return { source: 'form', confidence: 0.45 + 0.1 * near };
  }
  if (!standsAlone(content, candidate)) return undefined;

  const { place } = runAt(content, start);
  const prominence = (place.hidden || place.furniture || place.link ? 0.6 : 1) * near;
  if (isNamed(place, attribute))
    return { source: 'class', confidence: (bare && kind === 'money' ? 0.55 : 0.65) * prominence };
  if (bare) return undefined;
  if (kind === 'money') return { source: 'form', confidence: 0.4 * prominence };
  const alike = survey.type.attributes.filter((other) => unitOf(other.unit ?? '').dimension === unitOf(unit).dimension);
  return kind === 'number' && alike.length === 1 ? { source: 'form', confidence: 0.55 * prominence } : undefined;
}

export function findByLook(survey: Survey, line: number): Finding[] {
  const typed = survey.candidates[line].flatMap((candidate) => {
    const grounds = groundsFor(survey, line, candidate);
    return grounds ? findingOf(survey, line, candidate, grounds) : [];
  });
  const { runs, plain } = survey.lines[line];
  const { place } = runs[0];
  // A colon shows a label, even one that is no attribute's.
  if (survey.labels[line].length > 0 || /:(?!\d)/.test(plain) || place.furniture) return typed;
  const grounds = { source: 'class', confidence: 0.6 * nearness(survey, line) };
  const texts = survey.type.attributes
    .filter((attribute) => attribute.kind === 'text' && !attribute.heading && isNamed(place, attribute))
    .flatMap((attribute) => findingsUpToLabel(survey, attribute, { line, start: 0 }, grounds));
  return [...typed, ...texts.filter(({ normal }) => /\p{L}/u.test(normal))];
}
