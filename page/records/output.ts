import type { Value } from './reading.js';

/** Links that lead nowhere. */
const IDLE_LINK = /^(#|javascript:)/i;

/** Where a page has no address, its links stay as written. */
function addressOf(link: string, base: string): string {
  return IDLE_LINK.test(link) ? '' : (base && URL.parse(link, base)?.href) || link;
}

/** The text of a record that is only some of its page's values. */
export const textOfValues = (values: readonly Value[]): string =>
  values.flatMap(({ facet, label, text }) => (facet !== 'text' ? [] : label ? `${label}: ${text}` : text)).join('\n');

export function fieldsOf(values: readonly Value[], base: string): Record<string, string> {
  const fields = new Map<string, string>();
  for (const { name, facet, text: written } of values) {
    const value = facet === 'text' ? written : addressOf(written, base);
    if (value) fields.set(name, fields.has(name) ? `${fields.get(name)}\n${value}` : value);
  }
  return Object.fromEntries(fields);
}
