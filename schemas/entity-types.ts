/** What a user's entity file declares, with every default filled in. */
import type { Value, ValueKind } from './entities.js';

export const IDENTIFIER_FORMATS = ['isbn', 'issn', 'gtin', 'doi', 'imo'] as const;
export type IdentifierFormat = (typeof IDENTIFIER_FORMATS)[number];

/** All that it takes to read a value. */
export interface ValueType {
  readonly kind: ValueKind;
  /** What a number is converted into, or the currency of an amount that names none. */
  readonly unit?: string;
  readonly format?: IdentifierFormat;
  /** How to read 01/02/2024, whatever the page's country. */
  readonly order?: 'dmy' | 'mdy';
}

export interface AttributeType extends ValueType {
  readonly name: string;
  readonly many: boolean;
  /** A page without it is not about such an entity. */
  readonly required: boolean;
  /** It is what the entity is called, and so heads its page. */
  readonly heading: boolean;
  /** An identifier that each site gives out for itself. */
  readonly local: boolean;
  /** Nearly any page has one, as it has an author and a date, so it does not show what a page is about. */
  readonly common: boolean;
  /** What pages call it, the surest first. */
  readonly labels: readonly string[];
  /** Words in a label or a class that make it something else, as "shipping" does a price. */
  readonly unless: readonly string[];
  /** Its names in JSON-LD, microdata and `<meta>` tags, the surest first. */
  readonly properties: readonly string[];
  readonly patterns: readonly string[];
  readonly selectors: readonly string[];
}

export type Reading = Pick<Value, 'text' | 'normal' | 'unit'>;

/** Each attribute's values. One that can be read in two ways is here twice, and the page decides. */
export type KnownEntity = Readonly<Record<string, readonly Reading[] | undefined>>;

export interface EntityType {
  readonly name: string;
  /** Its types in JSON-LD and microdata. */
  readonly schemas: readonly string[];
  readonly attributes: readonly AttributeType[];
  /** Each is some attributes that together tell one entity from all others. The best is first. */
  readonly keys: readonly (readonly string[])[];
  readonly known: readonly KnownEntity[];
}

/** The attributes by which a page can be found to mention an entity. */
export const anchorsOf = ({ attributes, keys }: EntityType): AttributeType[] =>
  attributes.filter(
    ({ name, heading, kind }) => heading || kind === 'identifier' || keys.some(([first]) => first === name),
  );
