/** The Schools Wikipedia articles as a site that has no way to them but its search form. */
import { escapeXml } from '../../page/xml.js';
import type { Article } from '../wikispeedia.js';

const PAGE_SIZE = 10;
const FORM = '<form action="/search"><input name="q"><input type="submit" value="Search"></form>';

const page = (title: string, body: string): string =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>${escapeXml(title)}</title><a href="/">Home</a>${FORM}<h1>${escapeXml(title)}</h1>${body}`;

export const articlePage = ({ title, text }: Article): string =>
  page(
    title,
    text
      .split(/\n\s*\n/)
      .map((paragraph) => `<p>${escapeXml(paragraph)}`)
      .join('\n'),
  );

/** A search matches whole words. Results go by how often they have the word, or else by title. They have no snippets. */
export function searchSite(articles: readonly Article[], order: string): (path: string) => string | undefined {
  const byPath = new Map(articles.map((article) => [`/article/${article.title}`, article]));
  const searches = new Map<string, Article[]>();

  function search(query: string): Article[] {
    const word = /\w+/.exec(query)?.[0];
    if (!word) return [];
    const pattern = new RegExp(`\\b${word}\\b`, 'gi');
    const hits = articles
      .map((article) => ({ article, count: article.text.match(pattern)?.length ?? 0 }))
      .filter(({ count }) => count > 0);
    return (order === 'title' ? hits : hits.sort((a, b) => b.count - a.count)).map(({ article }) => article);
  }

  return (path) => {
    const { pathname, searchParams } = new URL(path, 'http://site');
    const article = byPath.get(decodeURIComponent(pathname));
    if (article) return articlePage(article);
    if (pathname !== '/search') return pathname === '/' ? page('Library', '<p>Welcome to the library.') : undefined;
    const [query, number] = [searchParams.get('q') ?? '', Number(searchParams.get('page') ?? 1)];
    if (!searches.has(query)) searches.set(query, search(query));
    const hits = searches.get(query)!;
    const items = hits
      .slice((number - 1) * PAGE_SIZE, number * PAGE_SIZE)
      .map(({ title }) => `<li><a href="/article/${encodeURIComponent(title)}">${escapeXml(title)}</a>`);
    const next = `<a href="/search?q=${encodeURIComponent(query)}&amp;page=${number + 1}">Next</a>`;
    return page(`Results for ${query}`, `<ol>${items.join('')}</ol>${hits.length > number * PAGE_SIZE ? next : ''}`);
  };
}
