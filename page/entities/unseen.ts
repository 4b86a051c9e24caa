/** Hints that a reader does not see: the page's address, and what it keeps for its scripts. */
import type { AttributeType } from '../../schemas/entity-types.js';
import { groupBy } from '../../schemas/group-by.js';
import { findingsInSpan, findingsInText, type Finding } from './findings.js';
import { plainOf, wordsOfName } from './fold.js';
import { NO_LOCALE } from './locale.js';
import { occurrencesOf } from './occurrences.js';
import type { Survey } from './survey.js';
import { findValues } from './values.js';

const hint = (attribute: AttributeType, text: string, source: string, confidence: number): Finding[] =>
  findingsInText(text, attribute, { source, confidence }).filter(({ normal }) => normal !== '0');

/** A value is the page's own as far as it is the only one under its name. Scripts count money in cents too, so an amount must be shown. */
function inData(survey: Survey, attribute: AttributeType): Finding[] {
  const names = new Set(
    attribute.labels
      .map((label) => wordsOfName(label).join(''))
      .filter((name) => name.length > 3 || name === attribute.name),
  );
  const byName = groupBy(survey.data, ([name]) => {
    const words = wordsOfName(name);
    return names.has(words.join('')) ||
      (words.length === 2 && names.has(words[1]) && !attribute.unless.includes(words[0]))
      ? [name]
      : [];
  });
  return [...byName.values()]
    .map((pairs) => pairs.map(([, value]) => value))
    .flatMap((values) => hint(attribute, values[0], 'data', new Set(values).size === 1 ? 0.4 : 0.2))
    .filter(({ normal }) => attribute.kind !== 'money' || occurrencesOf(survey, attribute, normal).length > 0);
}

/** A site's own identifier is often the last code in the path, and surely so if the page shows it as a field. */
function inAddress(survey: Survey, attribute: AttributeType): Finding[] {
  const path = survey.address && new URL(survey.address).pathname.replace(/\.[a-z]+$/, '');
  if (attribute.format) {
    const telling = findValues(attribute, plainOf(path), NO_LOCALE).filter(({ bare }) => !bare);
    return telling.flatMap(({ normal }) => hint(attribute, normal, 'address', 0.6));
  }
  const code = path.split(/[^a-z\d]+/i).findLast((part) => part.length >= 5 && /\d.*\d/.test(part));
  if (!code || !attribute.local) return [];
  // Letters before the digits may only say what kind of page it is.
  const spellings = [code, /\d{5,}$/.exec(code)?.[0] ?? code];
  const [shown] = spellings
    .flatMap((spelling) => occurrencesOf(survey, attribute, spelling.toUpperCase()))
    .sort((a, b) => Number(b.alone) - Number(a.alone));
  if (shown)
    return findingsInSpan(survey, attribute, shown, { source: 'address', confidence: shown.alone ? 0.88 : 0.6 });
  const kept = spellings.find((spelling) => survey.data.some(([, value]) => value === spelling));
  return hint(attribute, kept ?? code, 'address', kept ? 0.5 : 0.35);
}

export const unseenHints = (survey: Survey): Finding[] =>
  survey.type.attributes.flatMap((attribute) => [
    ...(attribute.kind === 'identifier' || attribute.kind === 'money' ? inData(survey, attribute) : []),
    ...(attribute.kind === 'identifier' ? inAddress(survey, attribute) : []),
  ]);
