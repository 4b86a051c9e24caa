/** Believed values as a mention, with the keys by which it joins others. */
import type { Mention, Value } from '../../schemas/entities.js';
import type { EntityType } from '../../schemas/entity-types.js';
import type { Belief } from './decide.js';

const MAX_KEYS_A_RANK = 8;
/** Two entities that are joined by a wrong key are worse than one that is missing. */
const LEAST_KEY_CONFIDENCE = 0.5;
/** With no key, it takes this share of the attributes to show that a page is about such an entity at all. */
const CONVINCING_SHARE = 0.75;

function keysOf({ name: type, keys }: EntityType, beliefs: readonly Belief[], site: string): string[] {
  const partsOf = (name: string): string[] =>
    beliefs
      .filter(({ attribute, confidence }) => attribute.name === name && confidence >= LEAST_KEY_CONFIDENCE)
      .map(({ attribute, normal }) => `${name}=${normal}${attribute.local ? `@${site}` : ''}`);
  return keys.flatMap((names, rank) =>
    names.reduce(
      (heads, name) =>
        heads.flatMap((head) => partsOf(name).map((part) => `${head} ${part}`)).slice(0, MAX_KEYS_A_RANK),
      [`${rank} ${type}`],
    ),
  );
}

export function mentionOf(type: EntityType, beliefs: readonly Belief[], site: string): Mention {
  const values = beliefs.map(({ attribute: { name, kind, many }, text, normal, unit, confidence, method }): Value => ({
    attribute: name,
    kind,
    many,
    text,
    normal,
    unit,
    confidence,
    method,
  }));
  return { type: type.name, keys: keysOf(type, beliefs, site), values };
}

/** Whether a page is about such an entity at all. `isTyped` says that the page itself declares one. */
export function isConvincing({ attributes }: EntityType, { keys, values }: Mention, isTyped: boolean): boolean {
  const has = (name: string, least = 0): boolean =>
    values.some(({ attribute, confidence }) => attribute === name && confidence >= least);
  if (values.length === 0 || attributes.some(({ name, required }) => required && !has(name))) return false;
  if (isTyped || values.some(({ method }) => method === 'known')) return true;
  // Any page may have a heading, an author, a date, and a number in its address.
  const others = attributes.filter(({ heading }) => !heading);
  const telling = others.every(({ common }) => common)
    ? others
    : others.filter(({ common, required }) => required || !common);
  const isTelling = telling.some(({ name, local }) => has(name, local ? 0.8 : 0));
  return (
    isTelling &&
    (keys.length > 0 ||
      attributes.filter(({ name }) => has(name, LEAST_KEY_CONFIDENCE)).length >= CONVINCING_SHARE * attributes.length)
  );
}
