/** What can be read from a page with no training. Each rule states how often it expects to be right. */
import type { AttributeType } from '../../schemas/entity-types.js';
import { fold, holds } from './fold.js';
import type { Label } from './labels.js';
import { around, runAt, type Line, type Place, type Span } from './lines.js';
import { unitOf } from './measures.js';
import { phrasesAt } from './phrases.js';
import { nearness, type Candidate, type Finding, type Survey } from './survey.js';
import { readingOf, readValue } from './values.js';

const BY_FORM = { field: 0.9, loose: 0.7, prose: 0.7 };
/** What may stand between a label and its value: "a length of about 400 m", "总长约为400米". */
const LINKING = /^[^\d.;。，,:]{0,20}:? ?$/;
const MAX_PHRASE_LENGTH = 120;

export function findingAt(
  survey: Survey,
  attribute: AttributeType,
  span: Span,
  source: string,
  confidence: number,
): Finding[] {
  const reading = readValue(attribute, survey.lines[span.line].text.slice(span.start, span.end), survey.locale);
  return reading ? [{ ...reading, attribute, span, method: 'rule', source, confidence }] : [];
}

export function findingOf(
  survey: Survey,
  line: number,
  candidate: Candidate,
  source: string,
  confidence: number,
): Finding {
  const { attribute, start, end } = candidate;
  const reading = readingOf(attribute, survey.lines[line].text, candidate);
  return { ...reading, attribute, span: { line, start, end }, method: 'rule', source, confidence };
}

function phrases(
  survey: Survey,
  attribute: AttributeType,
  line: number,
  from: number,
  source: string,
  confidence: number,
): Finding[] {
  const limit = survey.labels[line].find(({ start, form }) => start > from && form === 'field')?.start;
  return phrasesAt(survey.lines[line], attribute, from, limit ?? survey.lines[line].text.length)
    .filter(([start, end]) => attribute.heading || end - start <= MAX_PHRASE_LENGTH)
    .flatMap(([start, end]) => findingAt(survey, attribute, { line, start, end }, source, confidence));
}

function labelled(survey: Survey, line: number, label: Label): Finding[] {
  const { attribute, form, name } = label;
  const { plain } = survey.lines[line];
  const source = `label ${name}`;
  // Of two labels, the one that the user or the vocabulary lists first wins.
  const rank = Math.max(0, attribute.labels.indexOf(name));
  // Pages are full of other things' prices, so for money the place matters most.
  const stake = attribute.kind === 'money' ? (form === 'field' ? 0.3 : 1) : form === 'field' ? 0.03 : 0.3;
  const weight = 1 - stake * (1 - nearness(survey, line));
  const confidence = BY_FORM[form] * weight * (survey.lines[line].block.hidden ? 0.9 : 1) - Math.min(rank, 10) * 0.003;
  if (attribute.kind === 'text')
    return form === 'prose' ? [] : phrases(survey, attribute, line, label.end, source, confidence);

  const fitting = survey.candidates[line].filter(
    (candidate) =>
      candidate.attribute === attribute &&
      (form !== 'prose' ||
        !candidate.bare ||
        (attribute.kind !== 'money' && plain.slice(label.end, candidate.start).length <= 4)) &&
      !runAt(survey.lines[line], candidate.start).place.struck,
  );
  const following = fitting.filter(({ start, end }) => start >= label.end && !/^ ?[%折]/.test(plain.slice(end, end + 2)));
  const next = following.at(0);
  // A code of no known form may have spaces in it, or no digit.
  const isFree = attribute.kind === 'identifier' && !attribute.format && form === 'field' && next?.start !== label.end;
  if (isFree && /^[A-Z][A-Z\d ./-]{2,30}$/.test(survey.lines[line].text.slice(label.end))) return phrases(survey, attribute, line, label.end, source, confidence);
  // A date may follow a name: "Published: Penguin Books, 2005".
  const isLinked =
    next && (LINKING.test(plain.slice(label.end, next.start)) || (form === 'field' && attribute.kind === 'date'));
  const isTaken =
    next &&
    survey.labels[line].some(
      (other) =>
        other.start >= label.end && other.end > label.end && other.end <= next.start && other.attribute !== attribute,
    );
  const value =
    isLinked && !isTaken
      ? next
      : fitting.find(({ end, bare }) => !bare && form === 'prose' && /^ (in )?$/.test(plain.slice(end, label.start)));
  return value ? [findingOf(survey, line, value, source, confidence)] : [];
}

const spellings = new WeakMap<AttributeType, readonly [RegExp, RegExp]>();

/** Whether the classes around a place name an attribute. Long names count inside longer ones, as in `ourprice`. */
export function isNamed(place: Place, attribute: AttributeType): boolean {
  if (!spellings.has(attribute)) {
    const patternOf = (labels: readonly string[]): RegExp => {
      const names = labels
        .filter((label) => /^[a-z ]{3,}$/.test(label))
        .map((name) => (name.length < 5 ? ` ${name} ` : name.replaceAll(' ', ' ?')));
      return new RegExp(names.join('|') || '(?!)');
    };
    spellings.set(attribute, [patternOf(attribute.labels), patternOf(attribute.unless)]);
  }
  const [naming, excluding] = spellings.get(attribute)!;
  const near = around(place, 3);
  const at = near.findIndex(({ names }) => naming.test(names));
  return at >= 0 && !near.slice(0, at + 1).some(({ names }) => excluding.test(names));
}

/** Whether a value is struck out, or marked as something else by its class or the words before it. */
export function isDisowned(line: Line, start: number, attribute: AttributeType): boolean {
  const { place } = runAt(line, start);
  const before = fold(line.plain.slice(Math.max(0, start - 20), start).replace(/.*\d/, ''));
  return place.struck || attribute.unless.some((word) => holds(before, word) || place.names.includes(` ${word} `));
}

/** Values with no label: by their class, by a form that is theirs alone, or by the only unit of its kind. */
function unlabelled(survey: Survey, line: number): Finding[] {
  const { runs, plain } = survey.lines[line];
  const near = nearness(survey, line);
  const typed = survey.candidates[line].flatMap((candidate) => {
    const { attribute, bare, start, end } = candidate;
    const run = runAt(survey.lines[line], start);
 const { place } = run;
 if (isDisowned(survey.lines[line], start, attribute)) return [];
    const isAlone = bare ? plain.length - (end - start) < 3 : plain.length - (end - start) < 30 || (start === run.start && end === run.end && plain.length < 150);
    const isItsUnit =
      !bare &&
      attribute.kind === 'number' &&
      survey.type.attributes.every(
        (other) => other === attribute || unitOf(other.unit ?? '').dimension !== unitOf(attribute.unit!).dimension,
      );
    const confidence = (place.hidden || place.furniture || place.link ? 0.6 : 1) * near;
    if (attribute.kind === 'identifier' && !bare) return findingOf(survey, line, candidate, 'form', 0.55 + 0.2 * near);
    // As in a citation: "Publisher: Heron Press (May 2004)".
if (attribute.kind === 'date' && plain[start - 1] === '(' && survey.labels[line].some(({ form }) => form === 'field')) return findingOf(survey, line, candidate, 'form', 0.45 + 0.1 * near);
if (isAlone && isNamed(place, attribute))
      return findingOf(
        survey,
        line,
        candidate,
        'class',
        (bare && attribute.kind === 'money' ? 0.55 : 0.65) * confidence,
      );
    if (isAlone && !bare && (attribute.kind === 'money' || isItsUnit))
      return findingOf(survey, line, candidate, 'form', (isItsUnit ? 0.55 : 0.4) * confidence);
    return [];
  });
  const { place } = runs[0];
  if (survey.labels[line].length > 0 || place.furniture ) return typed;
  const named = survey.type.attributes.filter(
    (attribute) => attribute.kind === 'text' && !attribute.heading && isNamed(place, attribute),
  );
  // A colon would show a label that is some other thing's.
  return [...typed, ...(/:(?!\d)/.test(plain) ? [] : named).flatMap((attribute) => phrases(survey, attribute, line, 0, 'class', 0.6 * near))];
}

/** The user's own rules. A pattern's first group is the value, and it is tried on each line and on the address. */
function declared(survey: Survey, attribute: AttributeType): Finding[] {
  const unplaced = (text: string, source: string): Finding[] => {
    const reading = readValue(attribute, text, survey.locale);
    return reading ? [{ ...reading, attribute, method: 'rule', source, confidence: 0.98 }] : [];
  };
  const patterned = attribute.patterns.flatMap((source) => {
    const pattern = new RegExp(source, 'dgi');
    const inLines = survey.lines.flatMap(({ text }, line) =>
      [...text.matchAll(pattern)].flatMap(({ indices }) => {
        const [start, end] = indices![1] ?? indices![0]!;
        return findingAt(
          survey,
          attribute,
          { line, start, end },
          `pattern ${source}`,
          0.97 + 0.01 * nearness(survey, line),
        );
      }),
    );
    return inLines.concat(
      [...survey.address.matchAll(pattern)].flatMap((match) => unplaced(match[1] ?? match[0], `pattern ${source}`)),
    );
  });
  return patterned.concat(
    attribute.selectors.flatMap((selector) =>
      survey.selected.get(selector)!.flatMap((text) => unplaced(text, `selector ${selector}`)),
    ),
  );
}

export function applyRules(survey: Survey): Finding[] {
  const { type, heading, lines, labels } = survey;
  const name = type.attributes.find((attribute) => attribute.heading);
  const isTitle =
    heading && survey.titles.some((title) => holds(title, fold(lines[heading.line].text.slice(0, heading.end))));
  return [
    ...(name && heading ? findingAt(survey, name, heading, 'heading', isTitle ? 0.85 : 0.65) : []),
    ...lines.flatMap((_, line) => [
      ...labels[line].flatMap((label) => labelled(survey, line, label)),
      ...unlabelled(survey, line),
    ]),
    ...type.attributes.flatMap((attribute) => declared(survey, attribute)),
  ];
}
