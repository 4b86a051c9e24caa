/** Typed values in text. */
import type { Reading, ValueType } from '../../schemas/entity-types.js';
import { findDates } from './dates.js';
import { fold, plainOf } from './fold.js';
import { bareCode, findIdentifiers } from './identifiers.js';
import { NO_LOCALE, type Locale } from './locale.js';
import { findMeasures } from './measures.js';
import { findAmounts } from './money.js';
import type { Match } from './numbers.js';

const MAX_VALUE_LENGTH = 300;
const MAX_CODE_LENGTH = 40;

/** Every value of a type in a plain text, in order. Text has no form to be found by. */
export function findValues(type: ValueType, plain: string, locale: Locale, impliedUnit?: string): Match[] {
  if (!/[\d年]/.test(plain)) return [];
  switch (type.kind) {
    case 'text':
      return [];
    case 'identifier':
      return findIdentifiers(plain, type.format);
    case 'number':
      return findMeasures(plain, type.unit ?? '', locale, impliedUnit);
    case 'money':
      return findAmounts(plain, type.unit ?? '', locale);
    case 'date':
      return findDates(plain, type.order ?? locale.order);
  }
}

/** An identifier with a check digit has one standard spelling, and is given in it. */
export const readingOf = ({ format }: ValueType, text: string, { start, end, normal, unit }: Match): Reading => ({
  text: format && format !== 'doi' ? normal : text.slice(start, end),
  normal,
  unit,
});

/** Reads a text that is meant as one value: a cell, a property or a query's term. */
export function readValue(type: ValueType, written: string, locale = NO_LOCALE): Reading | undefined {
  const text = written.replace(/\s+/g, ' ').trim();
  if (text.length > MAX_VALUE_LENGTH) return undefined;
  if (type.kind === 'text' || (type.kind === 'identifier' && !type.format)) {
    const normal = type.kind === 'text' ? fold(text) : bareCode(plainOf(text));
    return normal && (type.kind === 'text' || text.length <= MAX_CODE_LENGTH) ? { text, normal, unit: '' } : undefined;
  }
  const matches = findValues(type, plainOf(text), locale);
  const match = matches.find(({ bare }) => !bare) ?? matches.at(0);
  return match && readingOf(type, text, match);
}

/** Whether two values may be the same one: a year agrees with any date in it. */
export const agree = ({ kind }: ValueType, a: string, b: string): boolean =>
  a === b || (kind === 'date' && (a.startsWith(b) || b.startsWith(a)));
