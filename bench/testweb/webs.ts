/** The three recorded webs. Each is made from the folder of public data that bench/README.md describes. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listWebkb, type WebkbFile } from '../webkb.js';
import { proseOf, readWikispeedia } from '../wikispeedia.js';
import { defuse, originOf, relink, type Recorded } from './recorded.js';
import { wikiPage } from './wiki-page.js';

export const PORT = 18080;
const WIKI_SITES = 64;
const MODERN_SITES = 250;

/** One key for the spellings under which WebKB stored a page. */
const webkbKey = (url: URL): string =>
  url.hostname + url.pathname.replace(/%7e/gi, '~').replace(/\/(index\.html?)?$/, '') + url.search;

function webkb(folder: string, port: number): Recorded[] {
  const origins = new Map<string, string>();
  const entries = new Map<string, WebkbFile & { source: URL }>();
  for (const file of listWebkb(folder)) {
    const source = URL.parse(file.url);
    if (source?.protocol !== 'http:' || entries.has(webkbKey(source))) continue;
    if (!origins.has(source.hostname)) origins.set(source.hostname, originOf(origins.size, port));
    entries.set(webkbKey(source), {
      ...file,
      source,
      url: origins.get(source.hostname) + source.pathname + source.search,
    });
  }
  return Array.from(entries.values(), ({ path, label, university, source, url }) => {
    const withoutHeaders = readFileSync(path, 'latin1').replace(/^(?:[\w -]+:.*\r?\n)+\r?\n/, '');
    const localUrlOf = (link: string): string | undefined => {
      const target = URL.parse(link, source.href);
      return target ? entries.get(webkbKey(target))?.url : undefined;
    };
    return { url, labels: [label], group: university, ...relink(withoutHeaders, localUrlOf) };
  });
}

function wiki(folder: string, port: number): Recorded[] {
  const articles = readWikispeedia(folder);
  const linkTo = new Map(
    articles.map(({ name, title }, at) => [name, { title, url: `${originOf(at % WIKI_SITES, port)}/wiki/${name}` }]),
  );
  return articles.map((article) => {
    const links = article.targets.map((name) => linkTo.get(name)!);
    return {
      url: linkTo.get(article.name)!.url,
      labels: article.subjects,
      links: links.map(({ url }) => url),
      body: Buffer.from(defuse(wikiPage(article.title, proseOf(article), links))),
    };
  });
}

/** Large present-day pages, with no links between them. */
function modern(folder: string, port: number): Recorded[] {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.html'));
  return files.sort().map((file, at) => ({
    url: `${originOf(at % MODERN_SITES, port)}/page/${at}.html`,
    labels: [],
    ...relink(readFileSync(join(folder, file), 'latin1'), () => undefined),
  }));
}

const WEBS = {
  webkb: { set: 'webkb', read: webkb },
  wiki: { set: 'wiki', read: wiki },
  modern: { set: 'main-text/trafilatura', read: modern },
};

export type WebName = keyof typeof WEBS;
export const WEB_NAMES = Object.keys(WEBS) as WebName[];

export function folderOf(web: WebName, data: string): string {
  const folder = join(data, WEBS[web].set);
  if (!existsSync(folder)) throw new Error(`${folder} is missing. bench/README.md says where to get it.`);
  return folder;
}

export const readWeb = (web: WebName, data: string, port = PORT): Recorded[] =>
  WEBS[web].read(folderOf(web, data), port);
