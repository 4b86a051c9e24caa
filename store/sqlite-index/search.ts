/** Matching and ranking in the SQLite index. */
import type { Phrase } from '../../page/query.js';
import { FACETS } from '../search-index.js';
import { TITLE_WEIGHT, type Criteria, type Matches, type Ranked } from '../search/backend.js';
import type { Print } from '../search/duplicates.js';
import type { Sqlite, Value } from '../sqlite.js';
import { BandIndex } from './bands.js';
import { FacetCache } from './facets.js';
import { AMONG_IDS } from './ids.js';

type Text = string | null;
type PrintRow = [id: string, url: string, fingerprint: Text, canonical: Text, date: Text, fetchedAt: number];

interface Aggregates {
  readonly count: number;
  readonly json_group_array: number[];
}

/** FTS5's table of sizes is the narrowest list of the pages that can be found. */
const LISTED = 'terms_docsize';
const PRINT = 'id, url, fingerprint, canonical, date, fetched_at';

const printOf = ([id, url, fingerprint, canonical, date, fetchedAt]: PrintRow): Print => ({
  id,
  url,
  fingerprint,
  canonical,
  date,
  fetchedAt,
});

const rankedOf = ([score, ...print]: [number, ...PrintRow]): Ranked => ({ ...printOf(print), score });

/** Terms hold no ASCII but spaces, so nothing in them can end the quotes. */
function clauseOf({ inTitle, inText }: Phrase): string {
  if (inTitle.length === inText.length) return `"${inText}"`;
  return inText.length === 0 ? `title: "${inTitle}"` : `(title: "${inTitle}" OR text: "${inText}")`;
}

const expressionOf = ({ phrases, any }: Criteria): Buffer =>
  Buffer.from(phrases.map(clauseOf).join(any ? ' OR ' : ' AND '), 'latin1');

const isNarrowed = ({ filter, withImages = false }: Criteria): boolean =>
  withImages || FACETS.some((facet) => filter[facet]?.length);

/** A byte for each key from 1 on, which SQL reads far faster than it looks a key up in a list. */
function maskOf(keys: readonly number[]): Buffer {
  const mask = Buffer.alloc(keys.at(-1) ?? 1);
  for (const key of keys) mask[key - 1] = 1;
  return mask;
}

export class SqliteSearch {
  readonly #facets: FacetCache;

  constructor(private readonly db: Sqlite) {
    this.#facets = new FacetCache(db);
  }

  match(criteria: Criteria, limit: number, withFacets = false): Matches {
    // One snapshot, so that the counts are those of the pages that are ranked.
    this.db.exec('SAVEPOINT search');
    try {
      // Whoever wants facets will search again. One slow answer now is better than many while the cache fills.
      if (withFacets && !this.#facets.hasCounted)
        this.#facets.count(this.#keysOf({ phrases: [], any: false, filter: {} }));
      if (isNarrowed(criteria)) {
        const keys = this.#keysOf(criteria);
        const best = keys.length > 0 ? this.#rank(criteria, limit, 'count', maskOf(keys))[0] : [];
        return { best, total: keys.length, ...(withFacets && { facets: this.#facets.count(keys) }) };
      }
      if (!withFacets) {
        const [best, total] = this.#rank(criteria, limit, 'count');
        return { best, total };
      }
      const [best, keys] = this.#rank(criteria, limit, 'json_group_array');
      return { best, total: keys.length, facets: this.#facets.count(keys) };
    } finally {
      this.db.exec('RELEASE search');
    }
  }

  matching(criteria: Criteria, ids: readonly string[]): string[] {
    const isMatch =
      criteria.phrases.length > 0 ? 'EXISTS (SELECT 1 FROM terms(?2) WHERE rowid = pages.key)' : '?2 NOTNULL';
    const rows = this.db
      .prepare<[number, string]>(`SELECT key, id FROM pages WHERE ${AMONG_IDS} AND ${isMatch} ORDER BY key`)
      .all(JSON.stringify(ids), criteria.phrases.length > 0 ? expressionOf(criteria) : '');
    const idOf = new Map(rows);
    return this.#facets.filter([...idOf.keys()], criteria.filter, criteria.withImages).map((key) => idOf.get(key)!);
  }

  nearest(concepts: Float32Array, limit: number): Ranked[] {
    const nearest = this.db.prepare<[number, ...PrintRow]>(`
      WITH best AS (
        SELECT key, 1 - vector_distance_cos(concepts, vector8(?)) AS score FROM pages NOT INDEXED
        WHERE outcome = 'relevant' AND concepts NOTNULL ORDER BY score DESC, key LIMIT ?)
      SELECT score, ${PRINT} FROM best JOIN pages USING (key) ORDER BY score DESC, key`);
    return nearest.all(Buffer.from(concepts.slice().buffer), limit).map(rankedOf);
  }

  sharing(bands: readonly string[]): Print[] {
    return this.db
      .prepare<PrintRow>(
        `SELECT ${PRINT} FROM pages WHERE key IN (SELECT value FROM json_each(?)) AND fingerprint NOTNULL`,
      )
      .all(JSON.stringify(new BandIndex(this.db).holders(bands)))
      .map(printOf);
  }

  /** In order. */
  #keysOf(criteria: Criteria): number[] {
    const [from, ...values] = criteria.phrases.length > 0 ? ['terms(?)', expressionOf(criteria)] : [LISTED];
    const [[keys]] = this.db.prepare<[string]>(`SELECT json_group_array(rowid) FROM ${from}`).all(...values);
    return this.#facets.filter(JSON.parse(keys) as number[], criteria.filter, criteria.withImages);
  }

  /** The best pages, and an aggregate of the keys of all that match. Phrases are slow to match, so one pass gives both. */
  #rank<Name extends keyof Aggregates>(
    criteria: Criteria,
    limit: number,
    aggregate: Name,
    mask: Buffer | null = null,
  ): [Ranked[], Aggregates[Name]] {
    const passes = mask ? "substr(?1, rowid, 1) = x'01'" : '?1 ISNULL';
    const [order, tables, ...values]: [string, string, ...Value[]] =
      criteria.phrases.length > 0
        ? [
            'score DESC, key',
            `hits AS MATERIALIZED (
              SELECT rowid AS key, -bm25(terms, ${TITLE_WEIGHT}, 1) AS score FROM terms(?3) WHERE ${passes}),
            best AS (SELECT key, score FROM hits ORDER BY score DESC, key LIMIT ?2)`,
            expressionOf(criteria),
          ]
        : [
            'fetched_at DESC, key DESC',
            `hits AS (SELECT rowid AS key FROM ${LISTED}),
            best AS (
              SELECT key, 0 AS score FROM pages INDEXED BY latest WHERE outcome = 'relevant' AND ${passes}
              ORDER BY fetched_at DESC, key DESC LIMIT ?2)`,
          ];
    const [[answer]] = this.db
      .prepare<[string]>(
        `WITH ${tables} SELECT json_array(
          json_group_array(json_array(score, ${PRINT}) ORDER BY ${order}), (SELECT ${aggregate}(key) FROM hits))
        FROM best JOIN pages USING (key)`,
      )
      .all(mask, limit, ...values);
    const [best, all] = JSON.parse(answer) as [[number, ...PrintRow][], Aggregates[Name]];
    return [best.map(rankedOf), all];
  }
}
