/** Forms, encoded as a browser sends them. */
import { normalizeEncoding } from '@exodus/bytes/encoding.js';
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import type { SearchForm } from '../../schemas/form.js';
import { normalizeUrl, postAddress } from '../../web/url.js';

/** The URL standard's two sets of characters to escape. */
const IN_FORM = ' !"#$%&\'()+,/:;<=>?@[\\]^`{|}~';
const IN_QUERY = ' "#\'<>';

/** Addresses are never in UTF-16, nor in an encoding that nobody knows. */
function outputEncoding(label: string): string {
  const encoding = normalizeEncoding(label) ?? 'utf-8';
  return /^(utf-16|replacement)/.test(encoding) ? 'utf-8' : encoding;
}

/** The address that submits a form, with some of its fields set by name. */
export function submissionOf(form: SearchForm, values: ReadonlyMap<string, string> = new Map()): string {
  const encode = (text: string): string =>
    percentEncodeAfterEncoding(outputEncoding(form.charset), text, IN_FORM, true);
  const query = form.fields.map(({ name, value }) => `${encode(name)}=${encode(values.get(name) ?? value)}`).join('&');
  return form.method === 'POST' ? postAddress(form.action, query) : normalizeUrl(`?${query}`, form.action)!;
}

/** A link's query is sent in its page's encoding, though its path is always in UTF-8. */
export const withEncodedQuery = (link: string, encoding: string): string =>
  link.replace(/\?[^#]*/, (query) =>
    percentEncodeAfterEncoding(outputEncoding(encoding), query.trim().replace(/[\t\r\n]/g, ''), IN_QUERY),
  );

/** An address without its query or posted form. */
export const placeOf = (address: string): string => address.split(/[?#]/, 1)[0];
