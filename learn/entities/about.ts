/** What a page says of one entity in particular, whether it is about it, lists it, or speaks of it in passing. */
import { occurrencesOf } from '../../page/entities/occurrences.js';
import type { Finding } from '../../page/entities/findings.js';
import { agree } from '../../page/entities/values.js';
import type { Entity, Mention } from '../../schemas/entities.js';
import { anchorsOf, type EntityType } from '../../schemas/entity-types.js';
import { groupBy } from '../../schemas/group-by.js';
import { decide } from './decide.js';
import { mentionOf } from './mentions.js';
import type { Impression } from './reader.js';

/** A sentence may be about something else after all. */
const IN_PASSING = 0.8;
const SUBJECT_BEFORE = /(^|[.!?。;] ?)(the |m\/?v |isbn:? ?|imo:? ?)?["“《]?$/;
/** A name that goes on, as "Heaven" does in "Heaven for Kids", is another name. */
const GOES_ON = /^(?:[:\d一二三四五六七八九十之]| (?:[A-Z\d&]|(?:an?|and|at|for|from|in|of|on|or|the|to|with) ))/;
const SENTENCE_END = /[.!?](?: |$)|[。;]|$/;

const normalsOf = ({ attributes }: Entity, name: string): string[] =>
  Object.hasOwn(attributes, name)
    ? [...attributes[name].values, ...attributes[name].conflicts].map(({ normal }) => normal)
    : [];

/** An identifier settles it. A name does so unless the page contradicts the entity, or the name is `shared` with another. */
function isSame(type: EntityType, entity: Entity, { values, keys }: Mention, shared: boolean): boolean {
  const compared = type.attributes.filter(
    ({ name, local }) =>
      !local && normalsOf(entity, name).length > 0 && values.some(({ attribute }) => attribute === name),
  );
  const same = compared.filter((one) =>
    values.some(
      ({ attribute, normal }) =>
        attribute === one.name && normalsOf(entity, one.name).some((known) => agree(one, known, normal)),
    ),
  );
  const different = compared.filter((one) => !same.includes(one) && (one.kind === 'text' || one.kind === 'identifier'));
  if (same.some(({ kind }) => kind === 'identifier') || keys.some((key) => key[0] === '0' && entity.keys.includes(key)))
    return true;
  if (shared || !same.some((one) => anchorsOf(type).includes(one))) return false;
  return different.length < same.length && different.every(({ kind }) => kind === 'text');
}

/** What follows the entity's name in sentences that start with it. */
function inPassing({ survey, findings }: Impression, entity: Entity, shared: boolean): Finding[] {
  const anchors = anchorsOf(survey.type).filter(({ kind, local }) => !local && (kind === 'identifier' || !shared));
  return anchors.flatMap((anchor) =>
    normalsOf(entity, anchor.name)
      .flatMap((normal) => occurrencesOf(survey, anchor, normal))
      .flatMap(({ line, start, end }) => {
        const { plain, text } = survey.lines[line];
        if (!SUBJECT_BEFORE.test(plain.slice(0, start)) || GOES_ON.test(text.slice(end))) return [];
        const limit = end + plain.slice(end).search(SENTENCE_END);
        const within = findings.filter(
          ({ span, attribute }) =>
            attribute !== anchor && span?.line === line && span.start >= end && span.start < limit,
        );
        return within.map((finding) => ({ ...finding, confidence: finding.confidence * IN_PASSING }));
      }),
  );
}

/** The mention has the entity's keys, and so joins it. Nothing, if the page gives no more than the name. */
function mentionAbout(
  impression: Impression,
  listed: ReadonlyMap<string, Mention[]>,
  entity: Entity,
  shared: boolean,
): Mention | undefined {
  const { survey, own } = impression;
  const { type } = survey;
  const passing = (): Mention[] => {
    const mention = mentionOf(type, decide(type.attributes, inPassing(impression, entity, shared)), survey.site);
    const isOther = mention.values.some(
      ({ kind, attribute, normal }) =>
        kind === 'identifier' && normalsOf(entity, attribute).some((known) => known !== normal),
    );
    return isOther || mention.values.length === 0 ? [] : [mention];
  };
  const rows = anchorsOf(type).flatMap(({ name }) =>
    normalsOf(entity, name).flatMap((normal) => listed.get(normal) ?? []),
  );
  const described = [own, ...rows].find(
    (mention) => mention.values.length > 1 && isSame(type, entity, mention, shared),
  );
  const [mention] = described ? [described] : passing();
  return mention && { ...mention, keys: [...new Set([...entity.keys, ...mention.keys])].sort() };
}

export function mentionsAbout(
  impression: Impression,
  entities: readonly Entity[],
  namesakes: ReadonlySet<Entity>,
): Mention[] {
  const listed = groupBy(impression.listed, ({ values }) => values.map(({ normal }) => normal));
  return entities.flatMap((entity) => mentionAbout(impression, listed, entity, namesakes.has(entity)) ?? []);
}

/** The entities whose name is also that of another, which a key tells apart from them. */
export function namesakesOf(type: EntityType, entities: readonly Entity[]): Set<Entity> {
  const names = anchorsOf(type).filter(({ kind }) => kind !== 'identifier');
  const byName = groupBy(entities, (entity) => names.flatMap(({ name }) => normalsOf(entity, name)));
  const areApart = (namesakes: readonly Entity[]): boolean =>
    type.keys
      .flat()
      .some(
        (name) => new Set(namesakes.map((entity) => normalsOf(entity, name).sort().join()).filter(Boolean)).size > 1,
      );
  return new Set([...byName.values()].filter(areApart).flat());
}
