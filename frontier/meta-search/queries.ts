/** What to ask engines, and how to put their answers together. */

/** A page that engines gave. `score` is 1 for one that came first in every list. */
export interface Found {
  readonly url: string;
  readonly score: number;
  readonly engines: readonly string[];
  /** The query for which it ranked best. */
  readonly query: string;
}

export interface ResultList {
  readonly engine: string;
  readonly query: string;
  readonly urls: readonly string[];
}

const TERMS_USED = 12;
/** The constant of reciprocal rank fusion: the larger, the more agreement counts against a single high rank. */
const FUSION = 60;

/** The three best terms together, then pairs, the best first, then each alone. Scripts are not mixed, and take turns. */
export function queriesFrom(terms: readonly string[]): string[] {
  const isChinese = (term: string): boolean => /\p{Script=Han}/u.test(term);
  const lists = [false, true].map((chinese) => {
    const own = terms.filter((term) => isChinese(term) === chinese).slice(0, TERMS_USED);
    const pairs = own.flatMap((second, rank) => own.slice(0, rank).map((first) => `${first} ${second}`));
    return [own.slice(0, 3).join(' '), ...pairs, ...own];
  });
  const turns = Array.from({ length: Math.max(...lists.map(({ length }) => length)) }, (_, turn) =>
    lists.map((list) => list[turn]),
  );
  return [...new Set(turns.flat().filter(Boolean))];
}

/** Reciprocal rank fusion: a page scores the sum of 1 / (60 + rank) over the lists that hold it. */
export function fuse(lists: readonly ResultList[]): Found[] {
  const found = new Map<string, { score: number; engines: Set<string>; query: string; rank: number }>();
  for (const { engine, query, urls } of lists) {
    urls.forEach((url, rank) => {
      const page = found.get(url) ?? { score: 0, engines: new Set(), query, rank };
      page.score += (FUSION + 1) / (FUSION + 1 + rank) / lists.length;
      page.engines.add(engine);
      found.set(url, rank < page.rank ? { ...page, query, rank } : page);
    });
  }
  return [...found]
    .map(([url, { score, engines, query }]) => ({ url, score, engines: [...engines], query }))
    .sort((a, b) => b.score - a.score);
}
