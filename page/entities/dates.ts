import type { Locale } from './locale.js';
import { spanOf, type Match } from './numbers.js';

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const NAME = String.raw`(?<![a-z])(?<name>${MONTHS.join('|')}|sept|${MONTHS.map((name) => name.slice(0, 3)).join('|')})\.?`;
const YEAR = String.raw`(?<year>(?:1\d|20)\d\d)`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;
const HAN_DIGITS = '〇一二三四五六七八九';

/** The fuller forms come first, and a later one never takes a part of an earlier one's match. */
const FORMS = [
  String.raw`(?<year>\d{4}|[〇零○一二三四五六七八九]{4}) ?年(?: ?(?<month>\d\d?|[一二三四五六七八九十]{1,2}) ?月(?: ?(?<day>\d\d?|[一二三四五六七八九十]{1,3}) ?[日号])?)?`,
  String.raw`${YEAR}(?<mark>[-/.])(?<month>\d\d?)\k<mark>(?<day>\d\d?)`,
  String.raw`(?<first>\d\d?)(?<mark>[-/.])(?<second>\d\d?)\k<mark>${YEAR}`,
  String.raw`${DAY}[ -](?:of )?${NAME},?[ -]${YEAR}`,
  String.raw`${NAME} ${DAY},? ${YEAR}`,
  String.raw`${NAME},?[ -]${YEAR}`,
  String.raw`${YEAR}[-/.](?<month>\d\d?)`,
  String.raw`(?<month>\d\d?)[-/.]${YEAR}`,
  String.raw`^${YEAR}(?<month>\d\d)(?<day>\d\d)$`,
  String.raw`(?<![a-z$£€¥]|\d[.,])${YEAR}(?![a-z]|[.,]\d)`,
].map((form) => new RegExp(String.raw`(?<!\d)${form}(?!\d)`, 'g'));

function numberOf(written: string | undefined): number | undefined {
  if (written === undefined) return undefined;
  const digits = written
    .replace(/^十/, '一十')
    .replace(/十$/, '〇')
    .replace('十', '')
    .replace(/\D/g, (digit) => String(Math.max(0, HAN_DIGITS.indexOf(digit))));
  return Number(digits);
}

/** Nothing, if the day and the month cannot be told apart. */
function monthAndDay(first: number, second: number, order: Locale['order']): number[] {
  if (first > 12 || first === second || (second <= 12 && order === 'dmy')) return [second, first];
  return second > 12 || order === 'mdy' ? [first, second] : [];
}

function isoOf(groups: Record<string, string | undefined>, order: Locale['order']): string | undefined {
  const year = numberOf(groups.year)!;
  const named = groups.name && MONTHS.findIndex((month) => month.startsWith(groups.name!)) + 1;
  const [month, day]: (number | undefined)[] = groups.first
    ? monthAndDay(Number(groups.first), Number(groups.second), order)
    : [named || numberOf(groups.month), numberOf(groups.day)];
  const date = new Date(Date.UTC(year, (month ?? 1) - 1, day ?? 1));
  if (date.getUTCMonth() !== (month ?? 1) - 1 || date.getUTCFullYear() !== year) return undefined;
  return date.toISOString().slice(0, day ? 10 : month ? 7 : 4);
}

/** Dates in ISO 8601, cut to what is certain: 01/02/2024 is only 2024 unless the order is known. */
export function findDates(plain: string, order: Locale['order']): Match[] {
  if (!/\d{4}|年/.test(plain)) return [];
  const dates: Match[] = [];
  let rest = plain;
  for (const form of FORMS) {
    for (const match of rest.matchAll(form)) {
      const normal = isoOf(match.groups!, order);
      if (!normal) continue;
      const { start, end } = spanOf(match);
      dates.push({ start, end, normal, unit: '', bare: /^\d+$/.test(match[0]) });
      rest = rest.slice(0, start) + '_'.repeat(end - start) + rest.slice(end);
    }
  }
  return dates.sort((a, b) => a.start - b.start);
}
