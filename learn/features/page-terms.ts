import type { Heading, Link, Page } from '../../schemas/page.js';
import { FIELDS, isAddressField, type FeatureSettings } from './fields.js';
import { echoes, pageShape, partsOf } from './shape.js';
import { TermCounter, type Bag } from './terms.js';

const OPENING_WORDS = 15;
const INTRODUCTION_WORDS = 100;
const HEADLINE_LENGTH = 60;
const CLOSING_LENGTH = 60;
const MAX_LINE_LENGTH = 300;
const MAX_ITEMS = 60;
const MAX_LIST_LENGTH = 2000;
const WORD = /[\p{L}\p{N}]+/gu;
const ADDRESS_FIELDS = FIELDS.filter(isAddressField);

const textOf = (heading: Heading): string => heading.text;
const anchorOf = (link: Link): string => link.anchor;
const line = (text: string): string => text.slice(0, MAX_LINE_LENGTH);

function listed<T>(items: readonly T[], wordsOf: (item: T) => string): string {
  let list = '';
  for (let item = 0; item < Math.min(items.length, MAX_ITEMS) && list.length < MAX_LIST_LENGTH; item++) {
    list += `${line(wordsOf(items[item]))}\n`;
  }
  return list;
}

function countAddress(counter: TermCounter, page: Page, read: string): void {
  const url = line(page.url);
  const { host, path, bare } = partsOf(url);
  counter.countWords('address words', counter.words(url));
  const hostName = counter.verbatim(host);
  const letters = counter.verbatim(`${path}$`);
  // All that follows the steps is ASCII, a byte a character.
  const steps = { start: letters.start, end: letters.end - 1 - (path.length - bare.length) };
  counter.countCharacters('address letters', letters, 3, 4);
  counter.countCharacters('address name', counter.addressName(steps), 2, 4);
  const { start } = counter.addressShape(hostName, steps, bare !== path);
  counter.countWords('address shape', { start, end: counter.verbatim(echoes(bare, page, read)).end });
}

/** Counts the terms of a page's fields. The counter holds until the next page is read. */
export function countTerms(page: Page, { fields, chinese, textLength, dropStopWords }: FeatureSettings): TermCounter {
  const counter = new TermCounter(chinese && page.language === 'zh', fields);
  const read = page.text.slice(0, textLength);
  const title = line(page.title);
  const { start } = counter.words(`${title}\n${line(page.meta.description ?? '')}`, dropStopWords);
  const text = counter.words(read, dropStopWords);
  const all = { start, end: text.end };

  counter.countWords('words', all);
  if (fields.headings) counter.countWords('headings', counter.words(`${title}\n${listed(page.headings, textOf)}`));
  counter.countWords('opening', text, OPENING_WORDS);
  counter.countWords('introduction', text, INTRODUCTION_WORDS);
  if (fields.closing) counter.countWords('closing', counter.words(page.text.slice(-CLOSING_LENGTH)));
  if (fields.anchors) counter.countWords('anchors', counter.words(listed(page.links, anchorOf)));
  if (fields.shape) counter.countWords('shape', counter.verbatim(pageShape(page, read)));
  if (fields.headline) {
    const headline = counter.verbatim(`^${(title || read).slice(0, HEADLINE_LENGTH).toLowerCase()}$`);
    counter.countCharacters('headline', headline, counter.chinese ? 1 : 3, counter.chinese ? 3 : 4);
  }
  if (counter.chinese && fields.characters) counter.countCharacters('characters', counter.han(all), 1, 1);
  if (counter.chinese && fields.punctuation)
    counter.countCharacters('punctuation', counter.verbatim(read.replace(WORD, 'a')), 1, 3);
  if (page.url && ADDRESS_FIELDS.some((field) => fields[field])) countAddress(counter, page, read);
  return counter;
}

/** A page's terms, to keep. */
export function bagOf(page: Page, settings: FeatureSettings): Bag {
  const { terms, counts } = countTerms(page, settings).bag();
  return { terms: terms.slice(), counts: counts.slice() };
}
