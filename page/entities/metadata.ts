/** An entity's values in JSON-LD, microdata and `<meta>` tags. */
import { decodeHTML } from 'entities';
import type { AttributeType } from '../../schemas/entity-types.js';
import { fold, holds } from './fold.js';
import { everyItem, type Item } from './items.js';
import { occurrencesOf } from './occurrences.js';
import { isDisowned } from './rules.js';
import { nearness, type Finding, type Survey } from './survey.js';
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
  const { type, titles, heading, lines } = survey;
  const schemas = type.schemas.map((schema) => schema.toLowerCase());
  const all = everyItem(survey.items).slice(1);
  const parts = new Set(
    all.flatMap((item) => (item.types.some((name) => schemas.includes(name)) ? partsOf(item).slice(1) : [])),
  );
  // A shop may call a book a product. Its ISBN shows what it is.
  const items = all
    .filter((item) => !parts.has(item))
    .map((item) => ({ item, findings: findingsIn(survey, item, 0.92) }))
    .filter(
      ({ item, findings }) =>
        findings.length > 0 &&
        (item.types.some((name) => schemas.includes(name)) ||
          (findings.length > 1 && findings.some(({ attribute }) => attribute.format))),
    );
  const subjects = heading ? [...titles, fold(lines[heading.line].text)] : titles;
  const named = items.filter(({ item }) =>
    subjects.some((subject) => holds(subject, fold(decodeHTML(first(item, ['name', 'headline']) ?? '')))),
  );
  const own = named.length > 0 ? named : items.length === 1 ? items : [];
  const strays =
    own.length > 0 && own.some(({ findings }) => findings.some(({ attribute }) => attribute.kind === 'money'))
      ? []
      : all.filter((item) => !parts.has(item) && item.types.includes('offer')).slice(0, 1);
  return {
    own: [
      ...own.flatMap(({ findings }) => findings),
      ...findingsIn(survey, survey.tags, 0.9).map((finding) =>
        /[_.:]/.test(finding.source) ? finding : { ...finding, confidence: 0.4 },
      ),
      ...[survey.items, ...strays].flatMap((item) =>
        findingsIn(survey, item, 0.75).filter(({ attribute }) => !attribute.heading)),
    ].map((finding) => checked(survey, finding)),
    isTyped: own.length > 0,
    listed: own.length > 0 ? [] : items.map(({ findings }) => findings),
  };
}
