/** Dates as pages write them. Nothing here depends on the day or the time zone in which a page is read. */

/** Each month's names and abbreviations, in English, German, French and Spanish. */
const MONTHS = [
  'jan january januar jänner janvier janv enero',
  'feb february februar février févr febrero',
  'mar march märz mär mrz mars marzo',
  'apr april avril avr abril',
  'may mai mayo',
  'jun june juni juin junio',
  'jul july juli juillet juil julio',
  'aug august août agosto',
  'sep sept september septembre septiembre',
  'oct october okt oktober octobre octubre',
  'nov november novembre noviembre',
  'dec december dez dezember décembre déc diciembre',
].map((names) => names.split(' '));

const YEAR = /(?:19[5-9]|20\d)\d/;
const [Y, NAME] = [`(?<year>${YEAR.source})`, '(?<month>[a-zäéû]{3,10})\\.?'];
const SPELLINGS = [
  `(?<!\\d)${Y} ?[-/.年] ?(?<month>\\d\\d?) ?[-/.月] ?(?<day>\\d\\d?)`,
  `(?<!\\d)(?<day>\\d\\d?)(?:\\.|st|nd|rd|th|er)?[ -]?(?:de |of )?${NAME},?[ -](?:de )?${Y}(?!\\d)`,
  `\\b${NAME} (?<day>\\d\\d?)(?:st|nd|rd|th)?,? (?:[\\d:]{8} (?:[A-Z]{3} )?)?${Y}(?!\\d)`,
  `(?<![\\d.])(?<day>\\d\\d?)\\. ?(?<month>\\d\\d?)\\. ?${Y}(?!\\d)`,
  // With slashes, the day comes first in some countries and second in others. Only one past the 12th tells.
  `(?<!\\d)(?<day>1[3-9]|[23]\\d)[-/](?<month>\\d\\d?)[-/]${Y}(?!\\d)`,
  `(?<!\\d)(?<month>\\d\\d?)[-/](?<day>1[3-9]|[23]\\d)[-/]${Y}(?!\\d)`,
  `^${Y}(?<month>\\d\\d)(?<day>\\d\\d)`,
].map((source) => new RegExp(source, 'i'));

/** The first date in a short text, as YYYY-MM-DD, or empty. */
export function dateIn(text = ''): string {
  if (!text || !YEAR.test(text)) return '';
  let first = { at: Infinity, date: '' };
  for (const spelling of SPELLINGS) {
    const match = spelling.exec(text);
    if (!match || match.index >= first.at) continue;
    const { year, month, day } = match.groups!;
    const index = (Number(month) || MONTHS.findIndex((names) => names.includes(month.toLowerCase())) + 1) - 1;
    const date = new Date(Date.UTC(Number(year), index, Number(day)));
    if (date.getUTCMonth() === index) first = { at: match.index, date: date.toISOString().slice(0, 10) };
    if (first.at === 0) break;
  }
  return first.date;
}
