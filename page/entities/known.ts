/** Which of the user's known entities a page is about, and which of that entity's values it gives. */
import { anchorsOf, type AttributeType, type EntityType, type KnownEntity } from '../../schemas/entity-types.js';
import { groupBy } from '../../schemas/group-by.js';
import { onceEach } from '../../schemas/remembered.js';
import { findingsInSpan, findingOf, type Finding } from './findings.js';
import { hasHan } from './fold.js';
import { runAt } from './lines.js';
import { occurrencesOf } from './occurrences.js';
import { subjectsOf } from './outline.js';
import { nearness, type Survey } from './survey.js';
import { agree } from './values.js';

export interface Known {
  readonly entity: KnownEntity;
  readonly findings: readonly Finding[];
}

const GROUNDS = { source: 'known', confidence: 0.99 };
const MAX_WORDS = 60;
const MAX_RIVALS = 20;

/** The normal forms of an entity's values. An attribute may have a name that every object has, such as `constructor`. */
export const knownValues = (entity: KnownEntity, { name }: AttributeType): string[] =>
  Object.hasOwn(entity, name) ? entity[name]!.map(({ normal }) => normal) : [];

/** The known entities by each name and identifier. */
const directoryOf = onceEach((type: EntityType) => {
  const anchors = anchorsOf(type);
  return groupBy(type.known, (entity) => anchors.flatMap((anchor) => knownValues(entity, anchor)));
});

function* phrasesIn(subject: string): Generator<string> {
  const words = subject.split(hasHan(subject) ? '' : /(?= )/).slice(0, MAX_WORDS);
  for (let from = 0; from < words.length; from++) {
    for (let to = words.length; to > from; to--) yield words.slice(from, to).join('').trim();
  }
}

/** In the page's own spelling. Where the value is marked is left to the lesson, which sees all of its places. */
function findValue(survey: Survey, attribute: AttributeType, normal: string): Finding[] {
  const all = occurrencesOf(survey, attribute, normal).filter(({ line, alone }) => {
    const { block, plain } = survey.lines[line];
    // Far from the heading, a year or a name in a sentence is there by chance.
    const isLikely =
      alone || nearness(survey, line) > 0.6 || survey.labels[line].some((label) => label.attribute === attribute);
    return isLikely && !block.furniture && !plain.includes('©');
  });
  const best = all.find(({ alone }) => alone) ?? all.at(0);
  if (!best) return [];
  const candidate = survey.candidates[best.line].find((one) => one.attribute === attribute && one.start === best.start);
  const found = candidate
    ? [findingOf(survey, best.line, candidate, GROUNDS)]
    : findingsInSpan(survey, attribute, best, GROUNDS);
  return found.map((finding) => ({ ...finding, method: 'known', span: undefined }));
}

/** "Heaven" also stands in "Heaven for Kids", and in links to its own page. */
const isCalled = (survey: Survey, attribute: AttributeType, normal: string): boolean =>
  occurrencesOf(survey, attribute, normal).some(
    ({ alone, line, start }) => alone && !runAt(survey.lines[line], start).place.link,
  );

/** How many of an entity's attributes the page gives, or 0 if it is not about it. `codes` are the page's own identifiers. */
function fitOf(survey: Survey, entity: KnownEntity, findings: readonly Finding[], codes: readonly Finding[]): number {
  const given = survey.type.attributes.filter((attribute) => knownValues(entity, attribute).length > 0);
  const shown = given.filter((attribute) =>
    [...findings, ...codes].some(
      (one) =>
        one.attribute === attribute &&
        knownValues(entity, attribute).some((normal) => agree(attribute, normal, one.normal)),
    ),
  );
  // Another edition has the same title and author.
  const isOther = codes.some(({ attribute }) => given.includes(attribute) && !shown.includes(attribute));
  const name = given.find(({ heading }) => heading);
  const isIdentified =
    shown.some(({ kind }) => kind === 'identifier') ||
    !name ||
    knownValues(entity, name).some((normal) => isCalled(survey, name, normal));
  return isIdentified && !isOther && shown.length >= Math.min(2, given.length) ? shown.length : 0;
}

/** A page is about a known entity if its title or an identifier names it, and it gives a second of its values. */
export function findKnown(survey: Survey, found: readonly Finding[]): Known | undefined {
  const { type, candidates } = survey;
  if (type.known.length === 0) return undefined;
  const directory = directoryOf(type);
  const codes = found.filter(({ attribute, confidence }) => attribute.kind === 'identifier' && confidence > 0.5);
  const anywhere = new Set(
    candidates
      .flat()
      .flatMap(({ attribute, normal }) => (attribute.kind === 'identifier' && directory.has(normal) ? normal : [])),
  );
  // A page with many known identifiers is a list of them.
  const clues = [
    ...(anywhere.size <= 2 ? anywhere : []),
    ...codes.map(({ normal }) => normal),
    ...subjectsOf(survey).flatMap((subject) => [...phrasesIn(subject)]),
  ];

  const [best, second] = [...new Set(clues.flatMap((clue) => directory.get(clue) ?? []))]
    .slice(0, MAX_RIVALS)
    .map((entity) => {
      const findings = type.attributes.flatMap((attribute) =>
        knownValues(entity, attribute).flatMap((normal) => findValue(survey, attribute, normal)),
      );
      return { entity, findings, fit: fitOf(survey, entity, findings, codes) };
    })
    .sort((a, b) => b.fit - a.fit);
  return best && best.fit > (second?.fit ?? 0) ? best : undefined;
}
