import { crc32 } from 'node:zlib';
import type { Page } from '../schemas/page.js';
import type { Visit } from '../schemas/visit.js';
import { familyOf } from '../web/url-family.js';

/** A longer text is no empty calendar, and is not worth sifting. */
const SIFTED_LENGTH = 20_000;
const NAMES_OF_DATES =
  /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b|\b(mon|tue|wed|thu|fri|sat|sun)(s|nes|rs|ur)?(day)?\b|(星期|[周週]).|[一二三四五六七八九十]+[月日]/g;
/** A day, a month, a year or a time, but no part of a decimal. */
const NUMBERS_OF_DATES =
  /\b\d\d?([:.]\d\d?){2,}(\d\d)?\b|(?<![a-z\d.])([0-2]?\d|3[01]|(19|2\d)\d\d)(st|nd|rd|th)?(?![a-z]|\.?\d)/g;
const WORD = /[a-z\d]+/g;

/**
 * A fingerprint of what a page says. Where its address may belong to a trap, dates and the address's own words are left
 * out, since those are all that a trap's pages differ in. It is 0 where the frontier has no use for it.
 */
export function gistOf(visit: Visit, { text }: Pick<Page, 'text'>): number {
  const family = familyOf(visit);
  if (!family && visit.purpose === 'page') return 0;
  if (!family || text.length > SIFTED_LENGTH) return crc32(text) | 1;
  const echoes = new Set(visit.url.toLowerCase().match(WORD));
  const said = text
    .toLowerCase()
    .replace(NAMES_OF_DATES, '')
    .replace(NUMBERS_OF_DATES, '')
    .replace(WORD, (word) => (echoes.has(word) ? '' : word));
  return crc32(said.replace(/[\s!-/:-@[-`{-~]+/g, '')) | 1;
}
