import type { Heading, Page } from '../schemas/page.js';
import { normalizeUrl } from '../web/url.js';
import { detectLanguage } from './language.js';
import { readMarkup, type Tag } from './markup.js';

const CONTEXT_LENGTH = 60;
const MAX_ANCHOR_LENGTH = 200;
const MAX_TITLE_LENGTH = 1000;
/** Of links, and of images. */
const MAX_ADDRESSES = 100_000;
const NOT_AN_ADDRESS = /^\s*(#|javascript:|data:|$)/i;

/** Runs of white space and control characters become one space. A lone space, the usual case, is not matched. */
// eslint-disable-next-line no-control-regex
const tidy = (text = ''): string => text && text.replace(/[\s\0-\x1f]{2,}|[^\S ]|[\0-\x1f]/g, ' ').trim();

const isAddress = (value: string | undefined): value is string => value !== undefined && !NOT_AN_ADDRESS.test(value);

/** Gathers what the tags say about a page's text. */
class PageBuilder {
  title = '';
  language = '';
  base: string | undefined;
  readonly meta = new Map<string, string>();
  readonly headings: Heading[] = [];
  readonly images: { url: string; alt: string }[] = [];
  readonly links: { url: string; anchor: string; context: string }[] = [];
  /** The link that is open: its address, where it starts, and the text of its images. */
  #href: string | undefined;
  #start = 0;
  #alts = '';
  #headingAt = -1;

  constructor(private readonly text: string) {}

  readonly visit = (tag: Tag): void => {
    if (tag.name === 'a') this.endLink(tag.at);
    if (tag.opens) this.#open(tag);
    else if (tag.at === this.#headingAt && tag.name.startsWith('h')) this.#dropHeading();
  };

  endLink(at: number): void {
    if (this.#href === undefined) return;
    const start = this.#start;
    const end = Math.min(at, start + MAX_ANCHOR_LENGTH);
    const from = Math.max(0, start - CONTEXT_LENGTH);
    const around = this.text.slice(from, end + CONTEXT_LENGTH);
    const paragraphStart = start > from ? around.lastIndexOf('\n', start - from - 1) + 1 : 0;
    const paragraphEnd = around.indexOf('\n', Math.max(start, end - 1) - from);
    const anchor = (this.#alts + this.text.slice(start, end)).trim().slice(0, MAX_ANCHOR_LENGTH);
    const context = around.slice(paragraphStart, paragraphEnd < 0 ? undefined : paragraphEnd).trim();
    this.links.push({ url: this.#href, anchor: anchor.replaceAll('\n', ' '), context: context.replaceAll('\n', ' ') });
    this.#href = undefined;
  }

  #open(tag: Tag): void {
    switch (tag.name) {
      case 'a': {
        const href = tag.attribute('href');
        if (isAddress(href)) this.#href = href;
        this.#start = tag.at;
        this.#alts = '';
        return;
      }
      case 'area':
      case 'frame':
      case 'iframe': {
        const url = tag.attribute(tag.name === 'area' ? 'href' : 'src');
        if (isAddress(url))
          this.links.push({ url, anchor: tidy(tag.attribute('alt') ?? tag.attribute('title')), context: '' });
        return;
      }
      case 'img': {
        const url = tag.attribute('data-src') ?? tag.attribute('src');
        const alt = tidy(tag.attribute('alt'));
        if (isAddress(url)) this.images.push({ url, alt });
        if (alt && this.#alts.length < MAX_ANCHOR_LENGTH) this.#alts += `${alt} `;
        return;
      }
      case 'meta': {
        const key = (tag.attribute('name') ?? tag.attribute('property') ?? tag.attribute('http-equiv'))?.toLowerCase();
        if (key && !this.meta.has(key)) this.meta.set(key, tidy(tag.attribute('content')));
        return;
      }
      case 'title':
        return void (this.title ||= tidy(tag.content()));
      case 'base':
        return void (this.base ??= tag.attribute('href'));
      case 'html':
        return void (this.language ||= tag.attribute('lang') ?? '');
      default:
        return this.#heading(Number(tag.name[1]), tag.at);
    }
  }

  /** A heading is the paragraph that starts at its tag. */
  #heading(level: number, at: number): void {
    if (at === this.#headingAt) this.#dropHeading();
    if (at >= this.text.length) return;
    this.headings.push({ level, text: this.text.slice(at, at + MAX_TITLE_LENGTH).split('\n', 1)[0] });
    this.#headingAt = at;
  }

  /** The last heading turned out to be empty. */
  #dropHeading(): void {
    this.headings.pop();
    this.#headingAt = -1;
  }
}

/** Makes addresses absolute, and leaves out those that cannot be parsed. With no base, relative ones stay as written. */
function resolved<T extends { url: string }>(items: T[], base: string | undefined): T[] {
  return items
    .slice(0, MAX_ADDRESSES)
    .filter((item) => (item.url = normalizeUrl(item.url, base) ?? (base ? '' : item.url.trim())));
}

/** Reads HTML, however broken, in one pass. Bytes must be valid UTF-8. `url` is the page's address, or empty. */
export function readHtml(html: Uint8Array | string, url = ''): Page {
  const { text, eachTag } = readMarkup(typeof html === 'string' ? Buffer.from(html) : html);
  const page = new PageBuilder(text);
  eachTag(page.visit);
  page.endLink(text.length);
  const base = (page.base && normalizeUrl(page.base, url || undefined)) || url || undefined;
  return {
    url,
    title: page.title.slice(0, MAX_TITLE_LENGTH) || (page.headings[0]?.text ?? ''),
    language: detectLanguage(text || page.title, page.language),
    meta: Object.fromEntries(page.meta),
    headings: page.headings,
    text,
    images: resolved(page.images, base),
    links: resolved(page.links, base),
  };
}

/** Reads plain text as a page with a paragraph a line. */
export function readPlainText(plain: string, url = ''): Page {
  const text = plain
    .split(/[\r\n]+/)
    .map(tidy)
    .filter(Boolean)
    .join('\n');
  return { url, title: '', language: detectLanguage(text), meta: {}, headings: [], text, images: [], links: [] };
}
