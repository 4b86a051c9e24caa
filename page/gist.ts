import { crc32 } from 'node:zlib';
import type { Page } from '../schemas/page.js';
import type { Visit } from '../schemas/visit.js';
import { familyOf } from '../web/url-family.js';
import { Words } from './words.js';

/** A longer text is no empty calendar, and is not worth sifting. */
const SIFTED_LENGTH = 20_000;
const NAMES_OF_DATES = `
  january february march april may june july august september october november december
  jan feb mar apr jun jul aug sep sept oct nov dec
  monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat sun`;
const CHINESE_DATES = /(星期|[周週]).|[一二三四五六七八九十]+[月日]/g;
/** A day, a month, a year or a time, but no part of a decimal. */
const NUMBERS_OF_DATES =
  /\b\d\d?([:.]\d\d?){2,}(\d\d)?\b|(?<![a-z\d.])([0-2]?\d|3[01]|(19|2\d)\d\d)(st|nd|rd|th)?(?![a-z]|\.?\d)/gi;

const namesOfDates = new Set(new Words(NAMES_OF_DATES).hashArray());

/**
 * A fingerprint of what a page says. Where its address may belong to a trap, dates and the address's own words are left
 * out, since those are all that a trap's pages differ in. It is 0 where the frontier has no use for it.
 */
export function gistOf(visit: Visit, { text }: Pick<Page, 'text'>): number {
  const family = familyOf(visit);
  if (!family && visit.purpose === 'page') return 0;
  if (!family || text.length > SIFTED_LENGTH) return crc32(text) | 1;
  const echoes = new Set(new Words(visit.url).hashArray());
  let gist = 0;
  for (const word of new Words(text.replace(CHINESE_DATES, '').replace(NUMBERS_OF_DATES, '')).hashArray())
    if (!echoes.has(word) && !namesOfDates.has(word)) gist = Math.imul(gist, 31) + word;
  return gist | 1;
}
