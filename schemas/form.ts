/** A page's forms: as its markup has them, and as the crawl submits those that search. */
import { array, oneOf, record, string, type Infer } from './avro.js';

/** An `<input>`, `<select>`, `<textarea>` or `<button>`. A missing attribute is empty. */
export interface Control {
  /** In lower case: an input's `type` (`text` if it has none), `select`, `textarea`, or a button's (`submit` if none). */
  readonly type: string;
  readonly name: string;
  readonly value: string;
  readonly checked: boolean;
  readonly disabled: boolean;
  /** Its `id`, `class`, `placeholder`, `title`, `aria-label` and `alt`, joined by spaces. */
  readonly hints: string;
  /** A select's options. One with no `value` has its label for one. */
  readonly options: readonly { readonly value: string; readonly label: string; readonly selected: boolean }[];
}

export interface Form {
  /** As written. */
  readonly action: string;
  readonly method: string;
  readonly acceptCharset: string;
  /** Its `id`, `class`, `name`, `role` and `aria-label`, joined by spaces. */
  readonly hints: string;
  /** The start of the text within it. */
  readonly text: string;
  readonly controls: readonly Control[];
}

const Choice = record('Choice', { value: string, label: string });

/** `value` is what is sent unless a query sets it. A query may set a field with `choices` to one of them. */
export const Field = record('Field', { name: string, value: string, choices: array(Choice) });
export type Field = Infer<typeof Field>;

export const SearchForm = record('SearchForm', {
  /** Absolute. */
  action: string,
  method: oneOf(['GET', 'POST']),
  /** The encoding in which the site expects its terms. */
  charset: string,
  /** Its page's, or `zh-Hant` for Chinese in traditional characters. */
  language: string,
  /** The name of the field that takes terms; empty if the form has only choices. */
  box: string,
  fields: array(Field),
});
export type SearchForm = Infer<typeof SearchForm>;

/** The ways on from a page, other than its links. */
export const Leads = record('Leads', {
  searchForms: array(SearchForm),
  feeds: array(string),
  /** On a page of search results, the address of the next one; otherwise empty. */
  next: string,
});
export type Leads = Infer<typeof Leads>;

export const NO_LEADS: Leads = { searchForms: [], feeds: [], next: '' };
