import { MAX_TITLE_LENGTH } from './values.js';

// prettier-ignore
const NAMES_A_LICENCE = ['license', 'licence', 'dcterms.license', 'dc.rights.license', 'dc.license', 'cc:license', 'og:license'];
const STATES_RIGHTS = ['dc.rights', 'dcterms.rights', 'rights', 'copyright'];
const CREATIVE_COMMONS = /^https?:\/\/(www\.)?creativecommons\.org\/(licenses|publicdomain)\/\w/;

/** The licence of a page that has no `rel=license`. Links to several are the credits of its pictures, and give none. */
export function impliedLicence(meta: ReadonlyMap<string, string>, links: readonly string[]): string {
  if (meta.size + links.length === 0) return '';
  const stated = (names: string[]): string | undefined => names.map((name) => meta.get(name)).find(Boolean);
  const deeds = links.filter((url) => CREATIVE_COMMONS.test(url));
  const terms = new Set(deeds.map((url) => url.split('/', 5)[4]));
  const linked = terms.size === 1 ? deeds.at(-1) : undefined;
  return (stated(NAMES_A_LICENCE) ?? linked ?? stated(STATES_RIGHTS) ?? '').slice(0, MAX_TITLE_LENGTH);
}
