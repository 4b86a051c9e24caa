/** What to ask a search form next. */
import { submissionOf } from '../../page/deep/submission.js';
import { spellFor } from '../../page/deep/writing.js';
import { Words } from '../../page/words.js';
import type { SearchForm } from '../../schemas/form.js';

/** A term for the form's box, and perhaps one of its options. */
export interface Query {
  readonly term: string;
  readonly choice?: readonly [field: string, value: string];
}

const HAN = /\p{Script=Han}/u;

export const addressOf = (form: SearchForm, { term, choice }: Query): string =>
  submissionOf(form, new Map([[form.box, spellFor(form.language, term)], ...(choice ? [choice] : [])]));

/** Stems, as the index has them, so that "Birds" matches "bird". */
const stemsOf = (text: string): string => new Words(text).terms().toString('latin1');

/** The options whose labels name the topic, and then the others. */
function optionsOf(form: SearchForm, topic: readonly string[]): [named: Query['choice'][], others: Query['choice'][]] {
  const stems = topic.map(stemsOf).filter(Boolean);
  const options = form.fields.flatMap(({ name, choices }) =>
    choices.map(({ value, label }) => {
      const words = stemsOf(label);
      return { choice: [name, value] as const, isNamed: stems.some((stem) => words.includes(stem)) };
    }),
  );
  const pick = (named: boolean): Query['choice'][] =>
    options.filter(({ isNamed }) => isNamed === named).map(({ choice }) => choice);
  return [pick(true), pick(false)];
}

/** The topic's terms in the site's language. A Chinese site may use English ones too, but not the other way round. */
function termsFor({ language }: SearchForm, topic: readonly string[]): string[] {
  const [chinese, others] = [topic.filter((term) => HAN.test(term)), topic.filter((term) => !HAN.test(term))];
  if (language.startsWith('zh')) return [...chinese, ...others];
  return language === 'und' || others.length === 0 ? [...topic] : others;
}

/** Many sites match whole words, and a subject is named in the plural though its pages are each about one. */
const withSingular = (term: string): string[] =>
  /^[a-z]{2,}[^aeiosu]s$|^[a-z]{2,}[^aehiosux]es$/.test(term) ? [term, term.slice(0, -1)] : [term];

/** The kinds of query, in the order in which they are tried, each with its best first. */
export function queriesFor(form: SearchForm, topic: readonly string[], learned: readonly string[]): Query[][] {
  const terms = termsFor(form, topic).flatMap(withSingular);
  const [named, others] = optionsOf(form, topic);
  const withTerm =
    (term: string) =>
    (choice: Query['choice']): Query => ({ term, choice });
  if (!form.box) return [named.map(withTerm('')), others.map(withTerm('')), [{ term: '' }]];
  const [lead = ''] = [...terms, ...learned];
  return [
    named.flatMap((choice) => [
      { term: '', choice },
      { term: lead, choice },
    ]),
    terms.map((term) => ({ term })),
    learned.map((term) => ({ term })),
    // Where a site shows only so many results, or insists on an option, these bring more.
    others.map(withTerm(lead)),
    [{ term: '' }],
  ];
}
