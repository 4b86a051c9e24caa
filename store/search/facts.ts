/** How the entities that a page mentions are indexed: a field for each attribute of each type, by its kind. */
import { hash } from 'node:crypto';
import { spellTerms } from '../../page/terms.js';
import { Words } from '../../page/words.js';
import type { Mention, Sighting, Value, ValueKind } from '../../schemas/entities.js';
import { DowserError, UsageError } from '../../schemas/errors.js';
import { entryOf } from '../../schemas/remembered.js';
import { didYouMean } from '../../schemas/suggest.js';

/** A page's values in each field. Numbers, and dates in ms, are in the fields that start `number.` and `date.`. */
export type Facts = Map<string, Set<string | number>>;

/** A question to one field. A range includes `from`, and not `to`. */
export type Probe = { readonly field: string } & (
  | { readonly all: readonly string[] }
  | { readonly any: readonly string[] }
  | { readonly from: number; readonly to: number }
);

export interface FactSource {
  /** How many relevant pages answer a probe. */
  countPages(probe: Probe): Promise<number>;
  /** All the mentions of those pages, some pages at a time. */
  sightings(probe: Probe): AsyncIterable<Sighting[]>;
  /** The distinct values of a field that has few. This read, and those after it, see all that has been committed. */
  valuesOf(field: string): Promise<string[]>;
}

export interface AttributeKind {
  readonly name: string;
  readonly kind: ValueKind;
  readonly unit: string;
}

export const TYPES = 'types';
export const KEYS = 'keys';
const ATTRIBUTES = 'attributes';

const FAMILIES = { text: 'words', identifier: 'code', number: 'number', money: 'number', date: 'date' } as const;
const MAX_CODE_LENGTH = 200;

export const fieldOf = (type: string, attribute: string, kind: ValueKind): string =>
  `${FAMILIES[kind]}.${type}.${attribute}`;

/** The field of the words of all of a type's attributes. */
export const anyFieldOf = (type: string): string => `any.${type}`;

/** A key may be as long as a title, which is more than an index takes as one term. */
export const keyTermOf = (key: string): string => hash('sha256', key, 'base64url').slice(0, 16);

export const codeOf = (normal: string): string => normal.slice(0, MAX_CODE_LENGTH);

/** A date counts as the start of the year, month or day that it names. */
export const magnitudeOf = (kind: ValueKind, normal: string): number =>
  kind === 'date' ? Date.parse(normal) : Number(normal);

export const termsIn = (text: string): string[] => spellTerms(new Words(text).terms()).split(' ').filter(Boolean);

/** The text in which a query's words are looked for. */
export const wordingOf = (kind: ValueKind, { text, normal }: Pick<Value, 'text' | 'normal'>): string =>
  kind === 'identifier' && text !== normal ? `${text} ${normal}` : text;

export function factsOf(mentions: readonly Mention[]): Facts {
  const facts: Facts = new Map();
  const add = (field: string, values: readonly (string | number)[]): void => {
    for (const value of values) entryOf(facts, field, () => new Set()).add(value);
  };
  for (const { type, keys, values } of mentions) {
    add(TYPES, [type]);
    add(KEYS, keys.map(keyTermOf));
    for (const value of values) {
      const { attribute, kind, normal, unit } = value;
      const terms = termsIn(wordingOf(kind, value));
      const field = fieldOf(type, attribute, kind);
      add(ATTRIBUTES, [[type, attribute, kind, kind === 'money' ? '' : unit].join('\t')]);
      add(anyFieldOf(type), terms);
      if (kind === 'text') add(field, terms);
      else if (kind === 'identifier') add(field, [codeOf(normal)]);
      else add(field, [magnitudeOf(kind, normal)].filter(Number.isFinite));
    }
  }
  return facts;
}

/** Each type that is mentioned, and its attributes, in the order of their names. */
export async function attributesIn(source: FactSource): Promise<Map<string, AttributeKind[]>> {
  const types = new Map<string, AttributeKind[]>();
  for (const held of (await source.valuesOf(ATTRIBUTES)).sort()) {
    const [type, name, kind, unit] = held.split('\t');
    const attributes = entryOf(types, type, () => []);
    if (attributes.at(-1)?.name !== name) attributes.push({ name, kind: kind as ValueKind, unit });
  }
  return types;
}

/** The type's name as the index has it. */
export function typeNamed(name: string, types: readonly string[]): string {
  const type =
    types.find((known) => known === name) ?? types.find((known) => known.toLowerCase() === name.toLowerCase());
  if (type) return type;
  if (types.length === 0)
    throw new DowserError('No page of this crawl mentions an entity. Crawl or replay with --entities.');
  throw new UsageError(
    `No page mentions an entity of the type "${name}". Use one of ${types.join(', ')}.${didYouMean(name, types)}`,
  );
}
