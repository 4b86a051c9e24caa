/** The addresses in what browsers and feed readers export. Those that are not of the web, such as bookmarklets, are left out. */
import { isMapping } from './json.js';

const ON_THE_WEB = /^\s*https?:\/\//i;
const ADDRESS_KEY = /^(ur[li]s?|links?|href|seeds|网址|链接)$/i;
/** Of a sitemap, a feed and a .webloc file. */
const ADDRESS_ELEMENTS = ['loc', 'link', 'string'];

/** Of exported bookmarks, or any page; OPML; a sitemap or a feed. */
export async function addressesInMarkup(markup: string): Promise<string[]> {
  const { Parser } = await import('htmlparser2');
  const addresses: string[] = [];
  let text = '';
  new Parser(
    {
      onopentag(name, { href, xmlurl, htmlurl, url }) {
        if (name === 'a' || name === 'outline') addresses.push(href ?? htmlurl ?? xmlurl ?? url ?? '');
        text = '';
      },
      ontext: (more) => (text += more),
      onclosetag: (name) => ADDRESS_ELEMENTS.includes(name) && addresses.push(text.trim()),
    },
    { xmlMode: /^\s*<(\?xml|urlset|sitemapindex|rss|opml)/i.test(markup), lowerCaseAttributeNames: true },
  ).end(markup);
  return addresses.filter((address) => ON_THE_WEB.test(address));
}

/** Of a list, or of the trees in which Chrome and Firefox keep bookmarks. */
export function addressesInJson(value: unknown, isAddress = true): string[] {
  if (typeof value === 'string') return isAddress && !/^(?!https?:)[a-z-]+:\D/i.test(value) ? [value] : [];
  if (Array.isArray(value)) return value.flatMap((item) => addressesInJson(item, isAddress));
  if (!isMapping(value)) return [];
  return Object.entries(value).flatMap(([key, item]) => addressesInJson(item, ADDRESS_KEY.test(key.trim())));
}

/** Of a shortcut of Windows or Linux, which may have the address of an icon too. */
export const addressesInShortcut = (text: string): string[] | undefined =>
  /^\[(InternetShortcut|Desktop Entry)\]/m.test(text) ? (/^URL=(.*)/m.exec(text)?.slice(1) ?? []) : undefined;
