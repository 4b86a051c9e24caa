import { UsageError } from '../../schemas/errors.js';

const UNITS_MS = { s: 1e3, m: 60e3, h: 3600e3, d: 86_400e3, w: 604_800e3 };
const SPAN = /^(\d+(?:\.\d+)?) ?(s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?|w|weeks?)(?: ago)?$/;
const MOMENT =
  /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[t ]?(\d\d?)(:\d\d(?::\d\d(?:[.,]\d+)?)?) ?(z|[+-]\d\d:?\d\d)?)?$/;

function momentOf(text: string): number {
  const [, year, month = '', day = '', hour = '0', rest = ':00', zone = ''] = MOMENT.exec(text) ?? [];
  // `Date` takes the 30th of February for a day in March.
  if (new Date(Date.UTC(Number(year), Number(month) - 1, Number(day))).getUTCDate() !== Number(day)) return NaN;
  const [mm, dd, hh] = [month, day, hour].map((part) => part.padStart(2, '0'));
  return Date.parse(`${year}-${mm}-${dd}T${hh}${rest.replace(',', '.')}${zone.toUpperCase()}`);
}

function parse(text: string): number {
  if (/^@?\d{10}(\d{3})?$/.test(text)) return Number(text.replace('@', '').padEnd(13, '0'));
  const [, amount, unit] = SPAN.exec(text) ?? [];
  return unit ? Date.now() - Math.round(Number(amount) * UNITS_MS[unit[0] as keyof typeof UNITS_MS]) : momentOf(text);
}

/** A time in ms, from a date, a date and time (local unless it has a zone), a Unix time, or a span such as `24h`. */
export function timeOf(since: Date | string): number {
  const ms = since instanceof Date ? since.getTime() : parse(String(since).trim().toLowerCase());
  if (!Number.isNaN(ms)) return ms;
  throw new UsageError(`"${String(since)}" is no time. Write it as 2024-06-01, 2024-06-01T08:00Z, 24h or 7d.`);
}
