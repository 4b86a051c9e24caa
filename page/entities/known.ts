/** Which of the user's known entities a page is about, and where it gives that entity's values. */
import { anchorsOf, type EntityType, type KnownEntity } from '../../schemas/entity-types.js';
import { groupBy } from '../../schemas/group-by.js';
import { fold, hasHan } from './fold.js';
import { occurrencesOf } from './occurrences.js';
import { findingAt, findingOf } from './rules.js';
import type { Finding, Survey } from './survey.js';
import { agree } from './values.js';

const CONFIDENCE = 0.99;
const MAX_WORDS = 60;
const MAX_RIVALS = 20;

const directories = new WeakMap<EntityType, Map<string, KnownEntity[]>>();

/** The known entities by each name and identifier. */
function directoryOf(type: EntityType): Map<string, KnownEntity[]> {
  const anchors = anchorsOf(type);
  return groupBy(type.known, (entity) => anchors.flatMap(({ name }) => entity[name] ?? []).map(({ normal }) => normal));
}

function phrasesIn(title: string): string[] {
  const words = title.split(hasHan(title) ? '' : /(?= )/).slice(0, MAX_WORDS);
  return words.flatMap((_, from) =>
    words.slice(from).map((__, more) =>
      words
        .slice(from, from + more + 1)
        .join('')
        .trim(),
    ),
  );
}

function findingsOf(survey: Survey, entity: KnownEntity): Finding[] {
  return survey.type.attributes.flatMap((attribute) =>
    (entity[attribute.name] ?? []).flatMap(({ normal }) => {
      const all = occurrencesOf(survey, attribute, normal);
      const { line, start, end } = all.find(({ alone }) => alone) ?? all.at(0) ?? { line: -1, start: 0, end: 0 };
      const candidate = survey.candidates[line]?.find((one) => one.attribute === attribute && one.start === start);
      const found = candidate
        ? [findingOf(survey, line, candidate, 'known', CONFIDENCE)]
        : line < 0
          ? []
          : findingAt(survey, attribute, { line, start, end }, 'known', CONFIDENCE);
      return found.map((finding) => ({ ...finding, method: 'known' as const, span: undefined }));
    }),
  );
}

/**
 * A page is about a known entity if its title or its surest identifier names it, and it gives a second of its values.
 * Another edition has the same title, so a different identifier rules an entity out.
 */
export function findKnown(survey: Survey, found: readonly Finding[]): Finding[] {
  const { type, titles, heading, lines } = survey;
  if (type.known.length === 0) return [];
  const directory = directories.get(type) ?? directories.set(type, directoryOf(type)).get(type)!;
  const subjects = heading ? [...titles, fold(lines[heading.line].text)] : titles;
  const codes = found.filter(({ attribute, confidence }) => attribute.kind === 'identifier' && confidence > 0.5);
  const shown = survey.candidates
    .flat()
    .filter(({ attribute, normal }) => attribute.kind === 'identifier' && directory.has(normal));
  const clues = [...(new Set(shown.map(({ normal }) => normal)).size <= 2 ? shown : []), ...codes].map(
    ({ normal }) => normal,
  );
  const rivals = new Set([...clues, ...subjects.flatMap(phrasesIn)].flatMap((clue) => directory.get(clue) ?? []));

  const fitting = [...rivals].slice(0, MAX_RIVALS).flatMap((entity) => {
    const findings = findingsOf(survey, entity);
    const has = (name: string): boolean =>
      [...findings, ...codes].some(
        ({ attribute, normal }) =>
          attribute.name === name && entity[name]!.some((known) => agree(attribute, known.normal, normal)),
      );
    const given = type.attributes.filter(({ name }) => entity[name]);
    const isOther = given.some(
      (attribute) => !has(attribute.name) && codes.some((code) => code.attribute === attribute),
    );
    const count = given.filter(({ name }) => has(name)).length;
    // "Heaven" stands in the title of "Heaven for Kids".
    const name = given.find((attribute) => attribute.heading);
    const isNamed =
      !name ||
      entity[name.name]!.some(({ normal }) =>
        occurrencesOf(survey, name, normal).some(
          ({ alone, line, start }) => alone && !lines[line].runs.find((run) => run.end > start)!.place.link,
        ),
      );
    const isIdentified = given.some(({ kind, name }) => kind === 'identifier' && has(name));
    return !isOther && count >= Math.min(2, given.length) && (isNamed || isIdentified) ? [{ findings, count }] : [];
  });
  const [best, second] = fitting.sort((a, b) => b.count - a.count);
  return best && best.count > (second?.count ?? 0) ? best.findings : [];
}
