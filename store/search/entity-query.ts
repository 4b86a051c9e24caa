/** Reads a query for entities: words, and conditions such as `publisher:penguin`, `year:>2005` and `price:5..20`. */
import { readValue } from '../../page/entities/values.js';
import { checkLength, parseQuery } from '../../page/query.js';
import { spellPhrase } from '../../page/terms.js';
import type { Value, ValueKind } from '../../schemas/entities.js';
import { UsageError } from '../../schemas/errors.js';
import { didYouMean } from '../../schemas/suggest.js';
import { anyFieldOf, codeOf, fieldOf, magnitudeOf, termsIn, wordingOf } from './facts.js';
import type { AttributeKind, Probe } from './facts.js';

type Spelling = Pick<Value, 'text' | 'normal' | 'unit'>;

export interface Condition {
  /** Any attribute may meet it, if this names none. */
  readonly attribute?: string;
  /** Finds every page with a value that meets it, and perhaps others. */
  readonly probe: Probe;
  /** How well a value meets it: 0 for not at all, up to 1. */
  fit(kind: ValueKind, value: Spelling): number;
}

const PART = /(?:([\p{L}\p{N}_]+)[:：](?!\/\/)\s*([<>＜＞]=?|[=≤≥])?\s*)?(["“][^"”]*["”]?|\S+)/gu;
const SIGNS: Readonly<Record<string, string>> = { '≤': '<=', '≥': '>=' };

/** A phrase fits a value the better, the more of it that it is. */
function wordsIn(field: string, text: string, attribute?: string): Condition[] {
  return parseQuery(text).map(({ inTitle }) => {
    const phrase = spellPhrase(inTitle);
    const fit = (kind: ValueKind, value: Spelling): number => {
      const terms = termsIn(wordingOf(kind, value)).join(' ');
      return terms.includes(phrase) ? (1 + phrase.length / terms.length) / 2 : 0;
    };
    return { attribute, probe: { field, all: [...new Set(phrase.split(' '))] }, fit };
  });
}

function valueOf(attribute: AttributeKind, text: string): Pick<Value, 'normal' | 'unit'> {
  const value = readValue(attribute, text);
  if (value) return value;
  const expected = { date: 'a date', identifier: 'a code' }[attribute.kind as string] ?? 'a number';
  throw new UsageError(`${attribute.name} is compared with ${expected}, which "${text}" is not.`);
}

/** An index does not know which identifiers are ISBNs, so one that can be is looked for in both its forms. */
function codeIn(field: string, attribute: AttributeKind, text: string): Condition {
  const isbn = readValue({ kind: 'identifier', format: 'isbn' }, text);
  const codes = [valueOf(attribute, text), ...(isbn ? [isbn] : [])].map(({ normal }) => normal);
  const fit = (_: ValueKind, { normal }: Spelling): number => Number(codes.includes(normal));
  return { attribute: attribute.name, probe: { field, any: codes.map(codeOf) }, fit };
}

/** Where a value starts, and where the next does: a date covers its whole year, month or day. */
function spanOf(kind: ValueKind, normal: string): [number, number] {
  const start = magnitudeOf(kind, normal);
  if (kind !== 'date') return [start, start + Math.max(Math.abs(start) * 1e-12, 1e-12)];
  const parts = normal.split('-').map(Number);
  parts[parts.length - 1]++;
  const [year, month = 1, day = 1] = parts;
  return [start, new Date(0).setUTCFullYear(year, month - 1, day)];
}

function rangeOn(field: string, attribute: AttributeKind, sign: string, text: string): Condition {
  const [low, high = low] = text.split('..').map((part) => (part ? valueOf(attribute, part) : undefined));
  const isOpen = text.endsWith('..');
  const [start, end] = [
    low ? spanOf(attribute.kind, low.normal)[0] : -Infinity,
    high && !isOpen ? spanOf(attribute.kind, high.normal)[1] : Infinity,
  ];
  const ranges = { '>': [end, Infinity], '>=': [start, Infinity], '<': [-Infinity, start], '<=': [-Infinity, end] };
  const [from, to] = ranges[sign as keyof typeof ranges] ?? [start, end];
  const unit = low?.unit || high?.unit;
  const fit = (kind: ValueKind, value: Spelling): number => {
    const magnitude = magnitudeOf(kind, value.normal);
    return Number(magnitude >= from && magnitude < to && (!unit || !value.unit || value.unit === unit));
  };
  return { attribute: attribute.name, probe: { field, from, to }, fit };
}

/** `year` and `date` also name a type's one date, whatever it is called. */
function attributeNamed(name: string, type: string, attributes: readonly AttributeKind[]): AttributeKind {
  const dates = attributes.filter(({ kind }) => kind === 'date');
  const attribute =
    attributes.find((known) => known.name.toLowerCase() === name.toLowerCase()) ??
    (/^(year|date)$/i.test(name) && dates.length === 1 ? dates[0] : undefined);
  if (attribute) return attribute;
  const names = attributes.map((known) => known.name);
  throw new UsageError(
    `No ${type} has the attribute "${name}". Use one of ${names.join(', ')}, or put the words in quotes.${didYouMean(name, names)}`,
  );
}

/** An entity must meet all of them. */
export function conditionsOf(query: string, type: string, attributes: readonly AttributeKind[]): Condition[] {
  checkLength(query);
  return [...query.matchAll(PART)].flatMap(([, name, given = '=', text]) => {
    if (!name) return wordsIn(anyFieldOf(type), text);
    const attribute = attributeNamed(name, type, attributes);
    const field = fieldOf(type, attribute.name, attribute.kind);
    const sign = SIGNS[given] ?? given.normalize('NFKC');
    const bare = text.replace(/["“”]/g, '');
    if (attribute.kind !== 'text' && attribute.kind !== 'identifier') return rangeOn(field, attribute, sign, bare);
    if (sign !== '=')
      throw new UsageError(`${attribute.name} is no number or date, so it cannot be compared by ${sign}.`);
    if (attribute.kind === 'text') return wordsIn(field, text, attribute.name);
    return codeIn(field, attribute, bare);
  });
}
