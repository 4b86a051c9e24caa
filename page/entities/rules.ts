/** What can be read from a page's text with no training. Each rule states how often it expects to be right. */
import type { AttributeType } from '../../schemas/entity-types.js';
import { findByLabel } from './by-label.js';
import { findByLook } from './by-look.js';
import { findingsInSpan, findingsInText, type Finding } from './findings.js';
import { fold, holds } from './fold.js';
import { nearness, type Survey } from './survey.js';

const USERS_OWN = 0.98;

/** A pattern is tried on each line and on the address. Its first group, if it has one, is the value. */
function findByPattern(survey: Survey, attribute: AttributeType, written: string): Finding[] {
  const [pattern, source] = [new RegExp(written, 'dgi'), `pattern ${written}`];
  const inLines = survey.lines.flatMap(({ text }, line) => {
    const grounds = { source, confidence: USERS_OWN - 0.01 * (1 - nearness(survey, line)) };
    return [...text.matchAll(pattern)].flatMap(({ indices }) => {
      const [start, end] = indices![1] ?? indices![0]!;
      return findingsInSpan(survey, attribute, { line, start, end }, grounds);
    });
  });
  const inAddress = [...survey.address.matchAll(pattern)].map((match) => match[1] ?? match[0]);
  return inLines.concat(
    inAddress.flatMap((text) => findingsInText(text, attribute, { source, confidence: USERS_OWN })),
  );
}

function findBySelector({ selected, locale }: Survey, attribute: AttributeType, selector: string): Finding[] {
  const grounds = { source: `selector ${selector}`, confidence: USERS_OWN };
  return selected.get(selector)!.flatMap((text) => findingsInText(text, attribute, grounds, locale));
}

function findInHeading(survey: Survey): Finding[] {
  const { type, heading, lines, titles } = survey;
  const name = type.attributes.find((attribute) => attribute.heading);
  if (!name || !heading) return [];
  const isTitle = titles.some((title) => holds(title, fold(lines[heading.line].text.slice(0, heading.end))));
  return findingsInSpan(survey, name, heading, { source: 'heading', confidence: isTitle ? 0.85 : 0.65 });
}

export const applyRules = (survey: Survey): Finding[] => [
  ...findInHeading(survey),
  ...survey.labels.flatMap((labels, line) => [
    ...labels.flatMap((label) => findByLabel(survey, line, label)),
    ...findByLook(survey, line),
  ]),
  ...survey.type.attributes.flatMap((attribute) => [
    ...attribute.patterns.flatMap((pattern) => findByPattern(survey, attribute, pattern)),
    ...attribute.selectors.flatMap((selector) => findBySelector(survey, attribute, selector)),
  ]),
];
