/** Searches for pages, with each group of near-duplicates shown as one. */
import { parseQuery, type Phrase } from '../../page/query.js';
import { snippetOf } from '../../page/snippet.js';
import { UsageError } from '../../schemas/errors.js';
import type { Hit, Results, SearchRequest } from '../search-index.js';
import type { Backend, Criteria, Matches, Ranked } from './backend.js';
import { Duplicates, type Print } from './duplicates.js';
import { pageOf } from './stored.js';

/** A group of near-duplicates, with the score of its best page. */
interface Place {
  readonly score: number;
  readonly group: readonly Print[];
  /** A page of the group that is known to match. */
  readonly id: string;
}

export interface Search extends Omit<Matches, 'best'> {
  readonly criteria: Criteria;
  /** The first so many groups, if there are so many. */
  readonly places: Placer;
}

type Placer = (wanted: number) => Promise<readonly Place[]>;

const PAGES_AT_A_TIME = 200;

/** Some more than are wanted, as ranking again costs far more than reading a few rows. */
const windowFor = (wanted: number): number => 2 * wanted + 50;

/** Goes down a ranking, each time from where it stopped. `rank` is asked for more when `ranked`, of `limit`, runs out. */
function placer(
  backend: Backend,
  ranked: readonly Ranked[],
  limit: number,
  rank: (limit: number) => Promise<readonly Ranked[]>,
): Placer {
  const duplicates = new Duplicates(backend);
  const places: Place[] = [];
  const seen = new Set<string>();
  return async (wanted) => {
    while (places.length < wanted) {
      const some = ranked.filter(({ id }) => !seen.has(id)).slice(0, wanted - places.length);
      if (some.length === 0 && ranked.length < limit) break;
      if (some.length === 0) ranked = await rank((limit = 2 * limit + seen.size));
      for (const [at, group] of (await duplicates.groupsOf(some)).entries()) {
        if (seen.has(some[at].id)) continue;
        for (const { id } of group) seen.add(id);
        places.push({ id: some[at].id, score: some[at].score, group });
      }
    }
    return places.slice(0, wanted);
  };
}

/** The pages that hold every phrase or, if there are none, any. `wanted` is how many groups are likely to be read. */
export async function searchFor(
  backend: Backend,
  { query, filter = {}, facets }: SearchRequest,
  wanted: number,
  withImages = false,
): Promise<Search> {
  const stray = filter.date?.find((date) => !/^\d{4}(-\d\d)?$/.test(date));
  if (stray !== undefined) throw new UsageError(`"${stray}" is no year or month. Write it as 2024 or 2024-06.`);
  const phrases = parseQuery(query);
  // A query of signs alone is not an empty one: it matches nothing, as no page has an empty language.
  const isVoid = phrases.length === 0 && query.trim() !== '';
  let criteria: Criteria = { phrases, any: false, filter: isVoid ? { language: [''] } : filter, withImages };
  const window = windowFor(wanted);
  let matches = await backend.match(criteria, window, facets);
  if (matches.total === 0 && phrases.length > 1)
    matches = await backend.match((criteria = { ...criteria, any: true }), window, facets);
  const { best, ...counts } = matches;
  const places = placer(backend, best, window, async (limit) => (await backend.match(criteria, limit)).best);
  return { ...counts, criteria, places };
}

async function hitsOf(backend: Backend, places: readonly Place[], phrases: readonly Phrase[]): Promise<Hit[]> {
  const hits: Hit[] = [];
  for (let from = 0; from < places.length; from += PAGES_AT_A_TIME) {
    const some = places.slice(from, from + PAGES_AT_A_TIME);
    const pages = new Map((await backend.stored(some.map(({ id }) => id))).map((page) => [page.id, page]));
    for (const { id, score, group } of some.filter(({ id }) => pages.has(id))) {
      const { url, title, label, keywords, language, date, fetchedAt, text } = pageOf(pages.get(id)!, {});
      const duplicates = group.filter((other) => other.id !== id).map((other) => other.url);
      const about = { keywords, language: language!, date, fetchedAt, duplicates };
      hits.push({ id, url, title, label: label!, score, ...snippetOf(text, phrases), ...about });
    }
  }
  return hits;
}

/** A group is shown by its best page that matches, so that a word which only a copy holds still leads to that copy. */
async function withLeaders(backend: Backend, places: readonly Place[], criteria: Criteria): Promise<Place[]> {
  const before = ({ id, group }: Place): readonly Print[] =>
    group.slice(
      0,
      group.findIndex((page) => page.id === id),
    );
  const rivals = places.flatMap(before).map(({ id }) => id);
  const matching = new Set(rivals.length > 0 ? await backend.matching(criteria, rivals) : []);
  return places.map((place) => ({ ...place, id: before(place).find(({ id }) => matching.has(id))?.id ?? place.id }));
}

export async function findPages(backend: Backend, request: SearchRequest): Promise<Results> {
  const { offset = 0, limit } = request;
  const { criteria, places: first, ...counts } = await searchFor(backend, request, offset + limit + 1);
  const places = await first(offset + limit + 1);
  const shown = await withLeaders(backend, places.slice(offset, offset + limit), criteria);
  return { hits: await hitsOf(backend, shown, criteria.phrases), ...counts, more: places.length > offset + limit };
}

export async function similarPages(backend: Backend, id: string, limit: number): Promise<Hit[]> {
  const [[row], [page]] = await Promise.all([backend.rows([id]), backend.stored([id])]);
  if (!row || !page) return [];
  const words = page.keywords.length > 0 ? page.keywords.join(' ') : `${page.title} ${page.text}`;
  const criteria = { phrases: parseQuery(words.slice(0, 300).replace(/["“”]/g, ' ')), any: true, filter: {} };
  const rank = async (most: number): Promise<readonly Ranked[]> => {
    if (row.concepts.length > 0) return backend.nearest(row.concepts, most);
    return criteria.phrases.length > 0 ? (await backend.match(criteria, most)).best : [];
  };
  const window = windowFor(limit + 1);
  const places = await placer(backend, await rank(window), window, rank)(limit + 1);
  const others = places.filter(({ group }) => group.every((member) => member.id !== id));
  const leaders = others.slice(0, limit).map((place) => ({ ...place, id: place.group[0].id }));
  return hitsOf(backend, leaders, []);
}
