/** Sitemaps and feeds, read as pages that hold nothing but the way to others. */
import { NO_LEADS } from '../schemas/form.js';
import { linkTo, type Link, type Page } from '../schemas/page.js';
import { normalizeUrl } from '../web/url.js';
import { readHtml, readPlainText } from './read.js';
import type { Entry } from './syndication.js';

const MAX_ENTRIES = 100_000;
const SUMMARY_LENGTH = 200;
const PROLOGUE = /\s*(?:<\?[^]*?>|<!--[^]*?-->|<!doctype(?:[^[>]|\[[^\]]*\])*>)/iy;
const ROOT = /\s*<(?:[\w.-]+:)?([\w.-]+)/y;
const LISTING_ROOTS = ['urlset', 'sitemapindex', 'rss', 'rdf', 'feed'];
const ADDRESS_LINE = /^\s*https?:\/\/\S+\s*$/i;

/** The local name, in lower case, of the element with which some markup starts. */
export function rootOf(start: string): string | undefined {
  ROOT.lastIndex = PROLOGUE.lastIndex = 0;
  while (PROLOGUE.test(start)) ROOT.lastIndex = PROLOGUE.lastIndex;
  return ROOT.exec(start)?.[1].toLowerCase();
}

export const isListingRoot = (root = ''): boolean => LISTING_ROOTS.includes(root);

/** A text sitemap has an address a line. A stray line among them is forgiven. */
export function isAddressList(start: string): boolean {
  if (!/^[ \t]*https?:/im.test(start)) return false;
  const lines = start.split(/[\r\n]+/).filter((line) => line.trim() && !line.startsWith('#'));
  return lines.filter((line) => ADDRESS_LINE.test(line)).length > 0.8 * lines.length;
}

/** Feeds carry HTML in their titles and summaries. */
const wordsOf = (html: string): string =>
  (/[<&]/.test(html) ? readHtml(html.slice(0, 20 * SUMMARY_LENGTH)).text : html)
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, SUMMARY_LENGTH);

function listingOf(url: string, title: string, entries: readonly Entry[]): Page {
  const links: Link[] = [];
  const feeds: string[] = [];
  for (const entry of entries.slice(0, MAX_ENTRIES)) {
    const address = entry.address.trim();
    const base = (entry.base && normalizeUrl(entry.base, url || undefined)) || url || undefined;
    const target = address && (normalizeUrl(address, base) ?? (base ? '' : address));
    if (target) links.push(linkTo(target, wordsOf(entry.title), wordsOf(entry.summary)));
    if (target && entry.isListing) feeds.push(target);
  }
  const text = links.map(({ anchor, context }) => anchor && `${anchor}\n${context}`).join('\n');
  return { ...readPlainText(text, url), kind: 'listing', title: wordsOf(title), links, leads: { ...NO_LEADS, feeds } };
}

export async function readXmlListing(xml: string, url: string): Promise<Page> {
  const { title, entries } = (await import('./syndication.js')).parseListing(xml);
  return listingOf(url, title, entries);
}

export function readAddressList(text: string, url: string): Page {
  const addresses = text.split(/[\r\n]+/).filter((line) => ADDRESS_LINE.test(line));
  return listingOf(
    url,
    '',
    addresses.map((address) => ({ address, base: '', title: '', summary: '', isListing: false })),
  );
}
