/** What pages say about the things that a user declared, and those things once their mentions are merged. */
import { array, boolean, double, oneOf, record, string, type Infer } from './avro.js';

export const VALUE_KINDS = ['text', 'identifier', 'number', 'money', 'date'] as const;
export type ValueKind = (typeof VALUE_KINDS)[number];

/** How a value was found: it is a known entity's, a rule matched, the page declares it, or the CRF read it. */
const METHODS = ['known', 'rule', 'metadata', 'crf'] as const;
export type Method = (typeof METHODS)[number];

export const Value = record('Value', {
  attribute: string,
  kind: oneOf(VALUE_KINDS),
  /** An entity may have several, as a book has authors. Otherwise two that differ are a conflict. */
  many: boolean,
  /** As the page wrote it. */
  text: string,
  /**
   * The same for every spelling. Text is its folded words, and an identifier its letters and digits in capitals, an
   * ISBN as ISBN-13. A number or amount is what `Number` reads. A date is ISO 8601, cut to what is known: `2010-06`.
   */
  normal: string,
  /** The attribute's declared unit, into which the number was converted, or a currency's code. It may be empty. */
  unit: string,
  confidence: double,
  method: oneOf(METHODS),
});
export type Value = Infer<typeof Value>;

/** What one page says of one entity. */
export const Mention = record('Mention', {
  type: string,
  /**
   * Mentions that share none of these, even by way of others, are never one entity. Each starts with its rank among the
   * type's keys, as one digit, and is unique to the type. A mention with none is an entity by itself.
   */
  keys: array(string),
  values: array(Value),
});
export type Mention = Infer<typeof Mention>;

export interface Sighting extends Mention {
  readonly url: string;
}

export interface Source extends Pick<Value, 'text' | 'confidence' | 'method'> {
  readonly url: string;
}

/** A value, and every page that gives it. */
export interface Fact extends Pick<Value, 'normal' | 'unit' | 'confidence'> {
  /** A number for numbers and money, `normal` for dates, and otherwise the surest source's spelling. */
  readonly value: string | number;
  /** The surest first. */
  readonly sources: readonly Source[];
}

export interface Attribute {
  readonly kind: ValueKind;
  /** What is believed: one fact, unless the attribute may have many. */
  readonly values: readonly Fact[];
  /** What other pages say instead. */
  readonly conflicts: readonly Fact[];
}

export interface Entity {
  /** From its best key, so it stays the same as pages are added. */
  readonly id: string;
  readonly type: string;
  readonly keys: readonly string[];
  readonly attributes: Readonly<Record<string, Attribute>>;
  readonly urls: readonly string[];
}
