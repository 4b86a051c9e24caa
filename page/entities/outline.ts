/** All of a page that entities are read from. */
import { load } from 'cheerio/slim';
import { isTag, isText, type Document, type Element, type ParentNode } from 'domhandler';
import type { EntityType } from '../../schemas/entity-types.js';
import { fold } from './fold.js';
import { headingOf } from './heading.js';
import { addProperty, itemsOfJsonLd, readMarkup, textOf, valueOf, type Item } from './items.js';
import { linesOf, type Line, type Span } from './lines.js';
import { localeOf, type Locale } from './locale.js';

export interface Outline {
  /** The address that the page was fetched from or, for a file, the one that it gives for itself. */
  readonly address: string;
  /** The host, or a file's folder. */
  readonly site: string;
  readonly locale: Locale;
  /** Folded, as are `<title>` and its like in `<meta>` tags. */
  readonly titles: readonly string[];
  readonly lines: readonly Line[];
  /** What the page is about, in its own words. */
  readonly heading?: Span;
  /** Holds the outermost items, and the properties that stand outside any. */
  readonly items: Item;
  /** The `<meta>` tags, by their whole names. */
  readonly tags: Item;
  /** Values that the page keeps for its scripts: in `data-` attributes, in hidden inputs, and in code. */
  readonly data: readonly (readonly [name: string, value: string])[];
  /** The texts that each of the user's selectors finds. */
  readonly selected: ReadonlyMap<string, readonly string[]>;
}

const MAX_DATA = 20_000;

const ASSIGNMENT = /\b([a-z_]{3,24})["']? ?[:=] ?["']?([\w./-]{0,20}\d[\w./-]{0,20})["',;}\s]/gi;

/** What the page says that it is about, folded. */
export const subjectsOf = ({ titles, heading, lines }: Outline): readonly string[] =>
  heading ? [...titles, fold(lines[heading.line].text)] : titles;

export function outlineOf(root: Document, url: string, types: readonly EntityType[]): Outline {
  const [items, tags]: Item[] = [0, 1].map(() => ({ types: [], properties: new Map() }));
  const data: [string, string][] = [];
  const stated = new Map<string, string | undefined>();
  const keep = (name: string | undefined, value: string | undefined): void => {
    if (name && value && value.length <= 40 && data.length < MAX_DATA && /\d/.test(value)) data.push([name, value]);
  };

  function note(element: Element): void {
    const { name: tag, attribs, children } = element;
    const once = (name: string, value?: string): unknown => stated.set(name, stated.get(name) ?? value);
    for (const name in attribs) if (name.startsWith('data-')) keep(name.slice(5), attribs[name]);
    if (tag === 'html') once('lang', attribs.lang ?? attribs['xml:lang']);
    else if (tag === 'title') once('title', textOf(element));
    else if (tag === 'base' || (tag === 'link' && attribs.rel === 'canonical')) once(tag, attribs.href);
    else if (tag === 'input') keep(attribs.name ?? attribs.id, attribs.value);
    else if (tag === 'meta' && attribs.content)
      addProperty(tags, (attribs.property ?? attribs.name ?? '').toLowerCase(), attribs.content);
    else if (tag === 'script' && children[0] && isText(children[0])) {
      if (/ld\+json/i.test(attribs.type ?? ''))
        for (const item of itemsOfJsonLd(children[0].data)) addProperty(items, '', item);
      else for (const [, name, value] of children[0].data.matchAll(ASSIGNMENT)) keep(name, value);
    }
  }

  (function walk({ children }: ParentNode, scope: Item): void {
    for (const element of children.filter(isTag)) {
      note(element);
      walk(element, readMarkup(element, scope) ?? scope);
    }
  })(root, items);

  const tag = (name: string): string | undefined => tags.properties.get(name)?.[0] as string | undefined;
  const address =
    [url, stated.get('link'), tag('og:url'), stated.get('base')].find(
      (one) => /^https?:/.test(one ?? '') && URL.canParse(one!),
    ) ?? '';
  const host = address && new URL(address).hostname;
  const titles = [stated.get('title'), tag('og:title'), tag('citation_title')].flatMap(
    (title) => fold(title?.slice(0, 1000) ?? '') || [],
  );
  const lines = linesOf(root);
  const selectors = types.flatMap(({ attributes }) => attributes.flatMap(({ selectors }) => selectors));
  return {
    address,
    site: host.replace(/^www\./, '') || url.replace(/[^/\\]*$/, ''),
    locale: localeOf(stated.get('lang') ?? '', host),
    titles,
    lines,
    heading: headingOf(lines, titles),
    items,
    tags,
    data,
    selected: new Map(
      selectors.map((selector) => [selector, load(root)(selector).toArray().filter(isTag).map(valueOf)]),
    ),
  };
}
