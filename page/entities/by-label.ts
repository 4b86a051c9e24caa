/** The value that a label points to. */
import { findingOf, findingsUpToLabel, type Finding } from './findings.js';
import type { Label } from './labels.js';
import { runAt } from './lines.js';
import { nearness, type Candidate, type Survey } from './survey.js';

/** What may stand between a label and its value: "a length of about 400 m", "总长约为400米". */
const LINKING = /^[^\d.;。，,:]{0,20}:? ?$/;
const DISCOUNT = /^ ?[%折]/;
/** A code of no known form may have spaces in it, or no digit. */
const FREE_CODE = /^[A-Z][A-Z\d ./-]{2,30}$/;

function confidenceOf(survey: Survey, line: number, { attribute, form, name }: Label): number {
  const isField = form === 'field';
  // Pages are full of other things' prices and bylines, so for those the place matters most.
  const stake = attribute.kind === 'money' || (name === 'by' && !isField) ? (isField ? 0.3 : 1) : isField ? 0.03 : 0.3;
  const place = (1 - stake * (1 - nearness(survey, line))) * (survey.lines[line].block.hidden ? 0.9 : 1);
  // Of two labels, the one that is listed first wins.
  const rank = Math.min(10, Math.max(0, attribute.labels.indexOf(name)));
  return (isField ? 0.9 : 0.7) * place - 0.003 * rank;
}

/** In a sentence, a bare number must follow its label at once, and an amount needs its currency. */
function candidatesFor(
  { lines, candidates }: Survey,
  line: number,
  { attribute, form, end: after }: Label,
): Candidate[] {
  return candidates[line]
    .filter((candidate) => candidate.attribute === attribute && !runAt(lines[line], candidate.start).place.struck)
    .filter(({ bare, start }) => form !== 'prose' || !bare || (attribute.kind !== 'money' && start - after <= 4))
    .filter(({ end }) => !DISCOUNT.test(lines[line].plain.slice(end, end + 2)));
}

function leadsTo({ lines, labels }: Survey, line: number, label: Label, { start }: Candidate): boolean {
  const between = labels[line].filter(
    (other) => other.start >= label.end && other.end > label.end && other.end <= start,
  );
  if (between.some(({ attribute }) => attribute !== label.attribute)) return false;
  // A date may follow a name: "Published: Heron Press, 2005".
  return (
    (label.form === 'field' && label.attribute.kind === 'date') ||
    LINKING.test(lines[line].plain.slice(label.end, start))
  );
}

export function findByLabel(survey: Survey, line: number, label: Label): Finding[] {
  const { attribute, form } = label;
  const { text, plain } = survey.lines[line];
  const source = `label ${label.name}${label.end === 0 ? ' above' : ''}`;
  const grounds = { source, confidence: confidenceOf(survey, line, label) };
  const following = (): Finding[] => findingsUpToLabel(survey, attribute, { line, start: label.end }, grounds);
  // "By using this site" is no byline.
  if (attribute.kind === 'text')
    return form === 'prose' || (form === 'loose' && /^[a-z]+ [a-z]/.test(text.slice(label.end))) ? [] : following();

  const candidates = candidatesFor(survey, line, label);
  const next = candidates.find(({ start }) => start >= label.end);
  const isFree = attribute.kind === 'identifier' && !attribute.format && form === 'field';
  if (isFree && next?.start !== label.end && FREE_CODE.test(text.slice(label.end))) return following();
  if (next && leadsTo(survey, line, label, next)) return [findingOf(survey, line, next, grounds)];
  // "400 m in length"
  const before = candidates.find(({ end, bare }) => !bare && /^ (in )?$/.test(plain.slice(end, label.start)));
  return before && form === 'prose' ? [findingOf(survey, line, before, grounds)] : [];
}
