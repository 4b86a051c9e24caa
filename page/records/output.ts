import type { Value } from './reading.js';

/** Links that lead nowhere. */
const IDLE_LINK = /^(#|javascript:)/i;

/** A path from the root that parsing would leave as it is. Most links are, and parsing is a large part of a row's time. */
const PLAIN_PATH = /^(\/[\w-][\w.~-]*)+(\?[\w=&%.~+-]*)?$/;
const ORIGIN = /^https?:\/\/[^/]+/;

/** Where a page has no address, its links stay as written. */
function addressOf(link: string, base: string): string {
  if (IDLE_LINK.test(link)) return '';
  const origin = link.length < 200 && PLAIN_PATH.test(link) && ORIGIN.exec(base);
  return origin ? origin[0] + link : (base && URL.parse(link, base)?.href) || link;
}

/** The text of a record that is only some of its page's values. */
export const textOfValues = (values: readonly Value[]): string =>
  values.flatMap(({ facet, label, text }) => (facet !== 'text' ? [] : label ? `${label}: ${text}` : text)).join('\n');

export function fieldsOf(values: readonly Value[], base: string): Record<string, string> {
  const fields: Record<string, string> = {};
  for (const { name, facet, text: written } of values) {
    const value = facet === 'text' ? written : addressOf(written, base);
    if (value) fields[name] = Object.hasOwn(fields, name) ? `${fields[name]}\n${value}` : value;
  }
  return fields;
}
