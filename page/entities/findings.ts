/** Reasons to believe that an attribute has a value. */
import type { Method } from '../../schemas/entities.js';
import type { AttributeType, Reading } from '../../schemas/entity-types.js';
import type { Span } from './lines.js';
import type { Locale } from './locale.js';
import { phrasesAt } from './phrases.js';
import type { Candidate, Survey } from './survey.js';
import { readingOf, readValue } from './values.js';

export interface Grounds {
  /** The kind of rule, and after a space which one. Known entities show how far each can be trusted on a site. */
  readonly source: string;
  readonly confidence: number;
}

export interface Finding extends Reading, Grounds {
  readonly attribute: AttributeType;
  readonly method: Method;
  /** Where it stands, if in the text. */
  readonly span?: Span;
}

const MAX_PHRASE_LENGTH = 120;

/** One, or none if the text is no such value. */
export function findingsInText(text: string, attribute: AttributeType, grounds: Grounds, locale?: Locale): Finding[] {
  const reading = readValue(attribute, text, locale);
  return reading ? [{ ...reading, ...grounds, attribute, method: 'rule' }] : [];
}

/** The same for a part of a line. */
export function findingsInSpan(survey: Survey, attribute: AttributeType, span: Span, grounds: Grounds): Finding[] {
  const text = survey.lines[span.line].text.slice(span.start, span.end);
  return findingsInText(text, attribute, grounds, survey.locale).map((finding) => ({ ...finding, span }));
}

export function findingOf(survey: Survey, line: number, candidate: Candidate, grounds: Grounds): Finding {
  const { attribute, start, end } = candidate;
  const reading = readingOf(attribute, survey.lines[line].text, candidate);
  return { ...reading, ...grounds, attribute, method: 'rule', span: { line, start, end } };
}

/** The text, or the list of texts, from a point in a line up to the next label. */
export function findingsUpToLabel(
  survey: Survey,
  attribute: AttributeType,
  from: Omit<Span, 'end'>,
  grounds: Grounds,
): Finding[] {
  const { line } = from;
  const limit = survey.labels[line].find(({ start, form }) => start > from.start && form === 'field')?.start;
  return phrasesAt(survey.lines[line], attribute, from.start, limit ?? survey.lines[line].text.length)
    .filter(([start, end]) => attribute.heading || end - start <= MAX_PHRASE_LENGTH)
    .flatMap(([start, end]) => findingsInSpan(survey, attribute, { line, start, end }, grounds));
}
