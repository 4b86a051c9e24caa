/** Hints that a reader does not see: the page's address, and what it keeps for its scripts. None is enough alone. */
import type { AttributeType } from '../../schemas/entity-types.js';
import { plainOf, wordsOfName } from './fold.js';
import { NO_LOCALE } from './locale.js';
import type { Finding, Survey } from './survey.js';
import { findValues, readValue } from './values.js';

function hint(attribute: AttributeType, text: string, source: string, confidence: number): Finding[] {
  const reading = readValue(attribute, text, NO_LOCALE);
  return reading && reading.normal !== '0' ? [{ ...reading, attribute, method: 'rule', source, confidence }] : [];
}

/** A value is the page's own as far as it is the only one under its name. */
function inData({ data }: Survey, attribute: AttributeType): Finding[] {
  const names = new Set(
    attribute.labels
      .map((label) => wordsOfName(label).join(''))
      .filter((name) => name.length > 3 || name === attribute.name),
  );
  const byName = new Map<string, string[]>();
  for (const [name, value] of data) {
    const words = wordsOfName(name);
    const isNamed =
      names.has(words.join('')) || (words.length === 2 && names.has(words[1]) && !attribute.unless.includes(words[0]));
    if (isNamed) (byName.get(name) ?? byName.set(name, []).get(name)!).push(value);
  }
  return [...byName.values()].flatMap((values) =>
    hint(attribute, values[0], 'data', new Set(values).size === 1 ? 0.4 : 0.2),
  );
}

/** A site's own identifier is often the last code in the path, and the likelier for standing on the page too. */
function inAddress(survey: Survey, attribute: AttributeType): Finding[] {
  const path = survey.address && new URL(survey.address).pathname.replace(/\.[a-z]+$/, '');
  if (attribute.format)
    return findValues(attribute, plainOf(path), NO_LOCALE).flatMap(({ normal, bare }) =>
      bare ? [] : hint(attribute, normal, 'address', 0.6),
    );
  const code = path.split(/[^a-z\d]+/i).findLast((part) => part.length >= 5 && /\d.*\d/.test(part));
  if (!code || !attribute.local) return [];
  const spellings = [code, code.replace(/^[a-z]{1,3}(?=\d+$)/i, '')];
  const shown = spellings.find((spelling) =>
    survey.candidates.some((line) => line.some(({ normal }) => normal === spelling.toUpperCase())),
  );
  const kept = spellings.find((spelling) => survey.data.some(([, value]) => value === spelling));
  return hint(attribute, shown ?? kept ?? code, 'address', shown ? 0.6 : kept ? 0.5 : 0.35);
}

export const unseenHints = (survey: Survey): Finding[] =>
  survey.type.attributes.flatMap((attribute) => [
    ...(attribute.kind === 'identifier' || attribute.kind === 'money' ? inData(survey, attribute) : []),
    ...(attribute.kind === 'identifier' ? inAddress(survey, attribute) : []),
  ]);
