import type { Page } from '../../schemas/page.js';
import { addressShape, pageShape } from './shape.js';
import { fieldNumberOf, TermCounter, type Bag } from './terms.js';

/** The parts of a page that terms come from. A field's number is its position here plus one. */
export const FIELDS = [
  'words',
  'title',
  'opening',
  'headings',
  'anchors',
  'pairs',
  'characters',
  'shape',
  'link addresses',
  'address words',
  'address characters',
  'address shape',
] as const;
export type Field = (typeof FIELDS)[number];

export const fieldOf = (term: number): Field => FIELDS[fieldNumberOf(term) - 1];

export interface FeatureSettings {
  /** The fields that are read, and the length that each one's part of a vector is scaled to. */
  readonly fields: Readonly<Partial<Record<Field, number>>>;
  /** How many characters of the text are read. */
  readonly textLength: number;
  readonly dropStopWords: boolean;
  /** What a term that occurs n times is worth: n, 1 + ln n, or 1. Boolean vectors are not scaled. */
  readonly frequency: 'raw' | 'logarithmic' | 'boolean';
}

const OPENING_WORDS = 40;
const MAX_ITEMS = 60;
const MAX_LINE_LENGTH = 300;
const MAX_LIST_LENGTH = 3000;
const NOT_HAN = /[^\u3400-\u9fff]+/g;

function listed<T>(items: readonly T[], textOf: (item: T) => string): string {
  let list = '';
  for (let item = 0; item < Math.min(items.length, MAX_ITEMS) && list.length < MAX_LIST_LENGTH; item++) {
    list += `${textOf(items[item]).slice(0, MAX_LINE_LENGTH)}\n`;
  }
  return list;
}

/** Counts the terms of a page's fields. The counter holds until the next page is read. */
export function countTerms(page: Page, { fields, textLength, dropStopWords }: FeatureSettings): TermCounter {
  const counter = new TermCounter(page.language === 'zh');
  const title = counter.words(page.title.slice(0, MAX_LINE_LENGTH), dropStopWords);
  counter.words((page.meta.description ?? '').slice(0, MAX_LINE_LENGTH), dropStopWords);
  const text = counter.words(page.text.slice(0, textLength), dropStopWords);
  const all = { start: title.start, end: text.end };
  const url = page.url.slice(0, MAX_LINE_LENGTH);

  const count = (field: Field, number: number): void => {
    switch (field) {
      case 'words':
        return counter.countWords(number, all);
      case 'title':
        return counter.countWords(number, title);
      case 'opening':
        return counter.countWords(number, text, OPENING_WORDS);
      case 'headings':
        return counter.countWords(number, counter.words(listed(page.headings, ({ text }) => text)));
      case 'anchors':
        return counter.countWords(number, counter.words(listed(page.links, ({ anchor }) => anchor)));
      case 'pairs':
        return counter.countPairs(number, text);
      case 'characters':
        if (counter.chinese)
          counter.countCharacters(number, counter.verbatim(counter.textOf(all).replace(NOT_HAN, '')), 1, 2);
        return;
      case 'shape':
        return counter.countWords(number, counter.verbatim(pageShape(page)));
      case 'link addresses':
        return counter.countWords(number, counter.words(listed(page.links, ({ url }) => url)));
      case 'address words':
        return counter.countWords(number, counter.words(url));
      case 'address characters':
        return counter.countCharacters(number, counter.verbatim(url && `${url.toLowerCase()}$`), 2, 5);
      case 'address shape':
        return counter.countWords(number, counter.verbatim(url && addressShape(url)));
    }
  };
  FIELDS.forEach((field, position) => {
    if (fields[field]) count(field, position + 1);
  });
  return counter;
}

/** A page's terms, to keep. */
export function bagOf(page: Page, settings: FeatureSettings): Bag {
  const { terms, counts } = countTerms(page, settings).bag();
  return { terms: terms.slice(), counts: counts.slice() };
}
