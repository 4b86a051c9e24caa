import { NO_LEADS, type Form } from '../schemas/form.js';
import { linkTo, pageWith, type Page } from '../schemas/page.js';
import { baseOf, resolverFor } from './addresses.js';
import { Body } from './body.js';
import { bylineOf } from './byline.js';
import { withDirectives } from './directives.js';
import { Head } from './head.js';
import { kindOf } from './hollow.js';
import { detectLanguage } from './language.js';
import { impliedLicence } from './licence.js';
import { mainTextOf } from './main-text/choose.js';
import { Markup } from './markup.js';
import { readForms } from './read-forms.js';
import { isAddress, MAX_TITLE_LENGTH, tidy } from './values.js';

/** Of links, and of images. */
const MAX_ADDRESSES = 100_000;
const MAX_FEEDS = 20;

export interface HtmlDocument {
  readonly page: Page;
  /** What relative addresses are resolved against: the first `<base>`, or else the page's address. It may be empty. */
  readonly base: string;
  /** The RSS and Atom feeds that the page announces. */
  readonly feeds: readonly string[];
  /** It must be called before another page is read. */
  readonly forms: () => Form[];
}

const resolveAll = <T extends { url: string }>(items: T[], resolve: (link: string) => string): T[] =>
  items.slice(0, MAX_ADDRESSES).filter((item) => (item.url = resolve(item.url)));

/** Pages' keys are so many that `Object.fromEntries` spends most of its time making a hidden class for each set of them. */
function recordOf(entries: ReadonlyMap<string, string>): Record<string, string> {
  if (entries.size === 0) return {};
  const record = Object.create(null) as Record<string, string>;
  entries.forEach((value, key) => (record[key] = value));
  return Object.setPrototypeOf(record, Object.prototype) as typeof record;
}

/** Reads HTML, however broken, in one pass. Bytes must be valid UTF-8. `url` is the page's address, or empty. */
export function readDocument(source: Uint8Array | string, url = ''): HtmlDocument {
  const html = typeof source === 'string' ? Buffer.from(source) : source;
  const markup = new Markup(html);
  const { text } = markup;
  const head = new Head();
  const body = new Body(text);
  markup.eachTag((tag) => {
    head.visit(tag);
    body.visit(tag);
  });
  body.endLink(text.length);

  const base = baseOf(head.base, url);
  const resolve = resolverFor(base);
  const address = (written: string | undefined): string => (isAddress(written) ? resolve(written) : '');
  const links = resolveAll(body.links, resolve);
  const target = address(head.refresh?.url);
  const refresh = target === url ? '' : target;
  if (refresh && !links.some((link) => link.url === refresh)) links.push(linkTo(refresh));

  const title = head.title.slice(0, MAX_TITLE_LENGTH) || (body.headings[0]?.text ?? '');
  const { mainText, layout, isBare } = mainTextOf(markup);
  const { headline, author, date } = bylineOf(text, head, url, title);
  const page: Page = {
    url,
    kind: kindOf(html, markup, head, refresh, links.length),
    title,
    headline,
    author,
    date,
    language: detectLanguage(text || head.title, head.language),
    meta: recordOf(head.meta),
    headings: body.headings,
    text,
    mainText,
    layout,
    isBare,
    images: resolveAll(body.images, resolve),
    links,
    nofollow: false,
    leads: NO_LEADS,
    refresh,
    canonical: address(head.canonical),
    licence: address(head.licence ?? body.licence) || impliedLicence(head.meta, body.deeds.map(resolve)),
    optOuts: head.meta.get('tdm-reservation') === '1' ? ['tdm-reservation'] : [],
  };
  return {
    page: head.directives.reduce(withDirectives, page),
    base,
    feeds: head.feeds.slice(0, MAX_FEEDS).map(address).filter(Boolean),
    forms: () => (head.hasForms ? readForms(markup) : []),
  };
}

export const readHtml = (html: Uint8Array | string, url = ''): Page => readDocument(html, url).page;

/** Reads plain text as a page with a paragraph a line. */
export function readPlainText(plain: string, url = ''): Page {
  const text = plain
    .split(/[\r\n]+/)
    .map(tidy)
    .filter(Boolean)
    .join('\n');
  return pageWith({ url, language: detectLanguage(text), text });
}
