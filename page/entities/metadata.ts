/** An entity's values in JSON-LD, microdata and `<meta>` tags. */
import { decodeHTML } from 'entities/decode';
import type { AttributeType } from '../../schemas/entity-types.js';
import type { Finding } from './findings.js';
import { fold, holds } from './fold.js';
import { everyItem, type Item } from './items.js';
import { isDisowned } from './naming.js';
import { occurrencesOf } from './occurrences.js';
import { subjectsOf } from './outline.js';
import { nearness, type Survey } from './survey.js';
import { readValue } from './values.js';

/** These lead to more about the same thing, where others lead to its maker, its reviews or its neighbours. */
const PARTS = ['offers', 'offer', 'offerdetails', 'pricespecification', 'workexample', 'hasvariant', ''];
const CURRENCIES = ['pricecurrency', 'currency', 'product:price:currency', 'og:price:currency'];
const MAX_PARTS = 50;

const first = ({ properties }: Item, names: readonly string[]): string | undefined =>
  names.flatMap((name) => properties.get(name) ?? []).find((value) => typeof value === 'string');

function partsOf(item: Item): Item[] {
  const parts = new Set([item]);
  for (const { properties } of parts) {
    for (const name of PARTS) {
      const inner = (properties.get(name) ?? []).filter((value) => typeof value !== 'string');
      for (const part of inner)
        if (parts.size < MAX_PARTS && (name || part.types.some((type) => /offer/.test(type)))) parts.add(part);
    }
  }
  return [...parts];
}

/** A nested item stands for its name, or for its number and unit. */
function textOf(value: string | Item, holder: Item, { kind }: AttributeType): string {
  if (typeof value !== 'string')
    return `${first(value, ['value', 'name']) ?? ''} ${first(value, ['unitcode', 'unittext', 'currency']) ?? ''}`;
  // Here 12.500 is twelve and a half, as schema.org asks.
  const amount = /^\d+\.(\d\d0|\d{4,})$/.test(value) && !value.endsWith('.000') ? String(Number(value)) : value;
  return kind === 'money' ? `${amount.trim()} ${first(holder, CURRENCIES) ?? ''}` : value;
}

function valuesIn(part: Item, property: string, attribute: AttributeType): string[] {
  const extras = (part.properties.get('additionalproperty') ?? []).filter(
    (extra) =>
      typeof extra !== 'string' &&
      property === attribute.properties[0] &&
      attribute.labels.some((label) => fold(label) === fold(first(extra, ['name']) ?? '')),
  );
  return [...(part.properties.get(property.toLowerCase()) ?? []), ...extras]
    .map((value) => decodeHTML(textOf(value, part, attribute)))
    .flatMap((text) => (attribute.many ? text.split(/[;；]/) : text))
    .filter((text) => attribute.format === 'doi' || !/^\s*(https?:|null\s*$|undefined\s*$)/.test(text));
}

/** Each attribute's values from the first of its properties that the item has. */
function findingsIn({ type, locale }: Survey, item: Item, confidence: number): Finding[] {
  const parts = partsOf(item);
  return type.attributes.flatMap((attribute) => {
    for (const [rank, property] of attribute.properties.entries()) {
      const readings = (attribute.heading ? [item] : parts)
        .flatMap((part) => valuesIn(part, property, attribute))
        .flatMap((text) => readValue(attribute, text, { ...locale, decimalComma: false }) ?? [])
        .filter(({ normal }) => attribute.kind !== 'money' || normal !== '0');
      if (readings.length === 0) continue;
      const isDivided = !attribute.many && readings.some(({ normal }) => normal !== readings[0].normal);
      return (attribute.many ? readings : readings.slice(0, isDivided ? MAX_PARTS : 1)).map((reading, at) => ({
        ...reading,
        attribute,
        method: 'metadata' as const,
        source: `property ${property}`,
        confidence: (isDivided ? confidence - (at === 0 ? 0.2 : 0.4) : confidence) - 0.01 * rank,
      }));
    }
    return [];
  });
}

/** Shops leave old prices and inner codes in their metadata. What the reader sees too is the surer, and is spelled so. */
function checked(survey: Survey, finding: Finding): Finding {
  const { attribute, normal, text, confidence } = finding;
  if (attribute.kind !== 'money' && !attribute.local) return finding;
  const [shown] = occurrencesOf(survey, attribute, normal);
  if (!shown) return { ...finding, confidence: confidence * 0.7 };
  if (isDisowned(survey.lines[shown.line], shown.start, attribute)) return { ...finding, confidence: confidence * 0.5 };
  // One of several values may be a neighbour's, and then stands further off.
  if (confidence < 0.8) return { ...finding, confidence: confidence * nearness(survey, shown.line) };
  return { ...finding, text: attribute.local ? survey.lines[shown.line].text.slice(shown.start, shown.end) : text };
}

export interface Declared {
  /** What is said of the page's own entity. */
  readonly own: readonly Finding[];
  /** Whether the page declares that entity to be of the type. */
  readonly isTyped: boolean;
  /** The items of the type, on a page that lists them. */
  readonly listed: readonly (readonly Finding[])[];
}

export function readMetadata(survey: Survey): Declared {
  const schemas = survey.type.schemas.map((schema) => schema.toLowerCase());
  const isOfType = ({ types }: Item): boolean => types.some((name) => schemas.includes(name));
  const all = everyItem(survey.items).slice(1);
  const parts = new Set(all.filter(isOfType).flatMap((item) => partsOf(item).slice(1)));
  const wholes = all.filter((item) => !parts.has(item));
  // A shop may call a book a product. Its ISBN shows what it is.
  const described = wholes
    .map((item) => ({ item, findings: findingsIn(survey, item, 0.92) }))
    .filter(({ item, findings }) =>
      isOfType(item) ? findings.length > 0 : findings.length > 1 && findings.some(({ attribute }) => attribute.format),
    );

  const subjects = subjectsOf(survey);
  const nameOf = (item: Item): string => fold(decodeHTML(first(item, ['name', 'headline']) ?? ''));
  const named = described.filter(({ item }) => subjects.some((subject) => holds(subject, nameOf(item))));
  const own = (described.length === 1 ? described : named).flatMap(({ findings }) => findings);
  // `citation_author` is the entity's, where a plain `author` may be the site's.
  const tagged = findingsIn(survey, survey.tags, 0.9).map((one) =>
    /[_.:]/.test(one.source) ? one : { ...one, confidence: 0.4 },
  );
  // Markup is often broken, so that properties and offers stand outside their item.
  const offers = own.some(({ attribute }) => attribute.kind === 'money')
    ? []
    : wholes.filter(({ types }) => types.includes('offer'));
  const stray = [survey.items, ...offers.slice(0, 1)]
    .flatMap((item) => findingsIn(survey, item, 0.75))
    .filter(({ attribute }) => attribute.kind === 'money' || attribute.kind === 'identifier');
  return {
    own: [...own, ...tagged, ...stray].map((finding) => checked(survey, finding)),
    isTyped: own.length > 0,
    listed: own.length > 0 ? [] : described.map(({ findings }) => findings),
  };
}
