/** The response headers that bear on a page. They hold for every format, and so are all that a PDF has. */
import type { Page } from '../schemas/page.js';
import { normalizeUrl } from '../web/url.js';
import { withDirectives, withOptOuts } from './directives.js';
import { hasWord } from './values.js';

const FIELD = /^(x-robots-tag|link|tdm-reservation|tdm-policy|cf-mitigated|x-amzn-waf-action)[ \t]*:(.*)/gim;
/** RFC 8288: an address in angle brackets, and its parameters, whose quoted values may hold anything. */
const LINK = /<([^<>]*)>((?:"[^"]*"|[^<",])*)/g;
const PARAMETER = /;\s*([\w*-]+)\s*=\s*(?:"([^"]*)"|([^\s;]*))/g;

function withLinks(page: Page, value: string): Page {
  for (const [, target, parameters] of value.matchAll(LINK)) {
    const entries = [...parameters.matchAll(PARAMETER)].map(([, name, quoted, bare]) => [
      name.toLowerCase(),
      quoted ?? bare,
    ]);
    const { rel, type = '', anchor } = Object.fromEntries(entries.reverse()) as Partial<Record<string, string>>;
    const url = normalizeUrl(Buffer.from(target, 'latin1').toString(), page.url || undefined);
    if (!url || anchor !== undefined) continue;
    if (hasWord(rel, 'canonical')) page = { ...page, canonical: page.canonical || url };
    if (hasWord(rel, 'license')) page = { ...page, licence: url };
    if (hasWord(rel, 'alternate') && /(rss|atom)\+xml/i.test(type))
      page = { ...page, leads: { ...page.leads, feeds: [...page.leads.feeds, url] } };
  }
  return page;
}

function withField(page: Page, name: string, value: string): Page {
  switch (name) {
    case 'x-robots-tag':
      return withDirectives(page, value);
    case 'link':
      return withLinks(page, value);
    case 'tdm-reservation':
      return value === '1' ? withOptOuts(page, ['tdm-reservation']) : page;
    case 'tdm-policy':
      return { ...page, meta: { [name]: value, ...page.meta } };
    default:
      // A firewall says that it answered in the site's place.
      return /challenge|captcha/i.test(value) ? { ...page, kind: 'challenge' } : page;
  }
}

export function withHeaders(page: Page, head: string): Page {
  FIELD.lastIndex = 0;
  for (let field; (field = FIELD.exec(head));) page = withField(page, field[1].toLowerCase(), field[2].trim());
  return page;
}
