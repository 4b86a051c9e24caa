import { decodeHTML } from 'entities/decode';
import type { Heading, Image, Link, Page } from '../schemas/page.js';
import { normalizeUrl } from '../web/url.js';
import { scanHtml, type MarkupReader } from './html.js';
import { detectLanguage } from './language.js';

type Attribute = (name: string) => string | undefined;
type Role = 'block' | 'cell' | 'heading' | 'hidden';

const roles = (role: Role, names: string): [string, Role][] => names.split(/\s+/).map((name) => [name, role]);

/** Any other element is inline: it neither ends a paragraph nor a word. */
const ROLES = new Map([
  ...roles(
    'block',
    `address article aside blockquote body br caption center dd details dialog dir div dl dt fieldset figcaption figure
     footer form header hr legend li main menu nav ol option p pre section summary table tr ul`,
  ),
  ...roles('cell', 'td th button label select input'),
  ...roles('heading', 'h1 h2 h3 h4 h5 h6'),
  ...roles('hidden', 'script style template svg textarea iframe noembed noframes title'),
]);

const CONTEXT_LENGTH = 60;
const MAX_ANCHOR_LENGTH = 200;
const NOT_AN_ADDRESS = /^\s*(#|javascript:|data:|$)/i;

/** Runs of white space and control characters become one space. A lone space, the usual case, is not matched. */
// eslint-disable-next-line no-control-regex
const tidy = (text: string): string => text.replace(/[\s\0-\x1f]{2,}|[^\S ]|[\0-\x1f]/g, ' ').trim();

interface OpenLink {
  readonly href: string;
  /** Where the anchor starts and ends in its paragraph. */
  readonly start: number;
  end: number;
  /** The text of earlier paragraphs, and of images, inside the link. */
  extra: string;
}

class PageReader implements MarkupReader {
  title = '';
  language = '';
  base: string | undefined;
  readonly meta = new Map<string, string>();
  readonly headings: Heading[] = [];
  readonly paragraphs: string[] = [];
  readonly images: Image[] = [];
  readonly links: Link[] = [];

  #paragraph = '';
  #headingLevel = 0;
  #link: OpenLink | undefined;
  #linksInParagraph: OpenLink[] = [];
  /** The element whose content is being skipped, and how many of it are open. */
  #hidden = '';
  #hiddenDepth = 0;

  open(name: string, attribute: Attribute, selfClosing: boolean): void {
    if (this.#hidden) {
      if (name === this.#hidden && !selfClosing) this.#hiddenDepth++;
      // A browser leaves an unclosed <svg> at the first HTML element that cannot be part of it.
      if (this.#hidden !== 'svg' || (name !== 'p' && name !== 'div')) return;
      this.#hidden = '';
    }
    const role = ROLES.get(name);
    if (role === 'hidden' && !selfClosing) [this.#hidden, this.#hiddenDepth] = [name, 1];
    else this.#separate(role);
    if (role === 'heading') this.#headingLevel = Number(name[1]);
    else this.#note(name, attribute);
  }

  close(name: string): void {
    if (this.#hidden) {
      if (name === this.#hidden && --this.#hiddenDepth === 0) this.#hidden = '';
    } else if (name === 'a') this.endLink();
    else this.#separate(ROLES.get(name));
  }

  text(raw: string): void {
    if (!this.#hidden) this.#paragraph += raw.includes('&') ? decodeHTML(raw) : raw;
    else if (this.#hidden === 'title') this.title ||= tidy(decodeHTML(raw));
  }

  endLink(): void {
    if (!this.#link) return;
    this.#link.end = this.#paragraph.length;
    this.#linksInParagraph.push(this.#link);
    this.#link = undefined;
  }

  endParagraph(): void {
    const paragraph = this.#paragraph;
    for (const { href, start, end, extra } of this.#linksInParagraph) {
      this.links.push({
        url: href,
        anchor: tidy(extra + paragraph.slice(start, end)).slice(0, MAX_ANCHOR_LENGTH),
        context: tidy(
          paragraph.slice(
            Math.max(0, start - CONTEXT_LENGTH),
            Math.min(end, start + MAX_ANCHOR_LENGTH) + CONTEXT_LENGTH,
          ),
        ),
      });
    }
    this.#linksInParagraph.length = 0;
    if (!paragraph) return;
    if (this.#link)
      this.#link = { ...this.#link, start: 0, extra: `${this.#link.extra}${paragraph.slice(this.#link.start)} ` };
    this.#paragraph = '';
    const text = tidy(paragraph);
    if (!text) return;
    this.paragraphs.push(text);
    if (this.#headingLevel) this.headings.push({ level: this.#headingLevel, text });
    this.#headingLevel = 0;
  }

  #separate(role: Role | undefined): void {
    if (role === 'cell') this.#paragraph += ' ';
    else if (role === 'block' || role === 'heading') this.endParagraph();
    if (role === 'heading') this.#headingLevel = 0;
  }

  #note(name: string, attribute: Attribute): void {
    switch (name) {
      case 'a': {
        this.endLink();
        const href = attribute('href') ?? '';
        if (!NOT_AN_ADDRESS.test(href)) this.#link = { href, start: this.#paragraph.length, end: 0, extra: '' };
        break;
      }
      case 'area':
      case 'frame':
      case 'iframe': {
        const href = attribute(name === 'area' ? 'href' : 'src') ?? '';
        const anchor = tidy(attribute('alt') ?? attribute('title') ?? '');
        if (!NOT_AN_ADDRESS.test(href)) this.links.push({ url: href, anchor, context: '' });
        break;
      }
      case 'img': {
        const url = attribute('data-src') ?? attribute('src') ?? '';
        const alt = tidy(attribute('alt') ?? '');
        if (!NOT_AN_ADDRESS.test(url)) this.images.push({ url, alt });
        if (this.#link) this.#link.extra += `${alt} `;
        break;
      }
      case 'meta': {
        const key = (attribute('name') ?? attribute('property') ?? attribute('http-equiv'))?.toLowerCase();
        if (key && !this.meta.has(key)) this.meta.set(key, tidy(attribute('content') ?? ''));
        break;
      }
      case 'base':
        this.base ??= attribute('href');
        break;
      case 'html':
        this.language ||= attribute('lang') ?? '';
    }
  }
}

/** Makes addresses absolute, and leaves out those that cannot be parsed. With no base, relative ones stay as written. */
function resolved<T extends { readonly url: string }>(items: readonly T[], base: string | undefined): T[] {
  const result: T[] = [];
  for (const item of items) {
    const url = normalizeUrl(item.url, base) ?? (base ? undefined : item.url.trim());
    if (url) result.push({ ...item, url });
  }
  return result;
}

/** Reads HTML, however broken, in one pass. `url` is the page's address after redirects, or empty. */
export function readHtml(html: string, url = ''): Page {
  const reader = new PageReader();
  scanHtml(html, reader);
  reader.endLink();
  reader.endParagraph();
  const base = (reader.base && normalizeUrl(reader.base, url || undefined)) || url || undefined;
  const text = reader.paragraphs.join('\n');
  return {
    url,
    title: reader.title || (reader.headings[0]?.text ?? ''),
    language: detectLanguage(text || reader.title, reader.language),
    meta: Object.fromEntries(reader.meta),
    headings: reader.headings,
    text,
    images: resolved(reader.images, base),
    links: resolved(reader.links, base),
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
