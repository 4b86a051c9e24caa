/** Matching and ranking in the SQLite index. */
import type { Phrase } from '../../page/query.js';
import { FACETS } from '../search-index.js';
import { TITLE_WEIGHT, type Criteria, type Matches, type Ranked } from '../search/backend.js';
import type { Print } from '../search/duplicates.js';
import type { Sqlite, Value } from '../sqlite.js';
import { BandIndex } from './bands.js';
import { FacetCache } from './facets.js';

type Text = string | null;
type PrintRow = [id: string, url: string, fingerprint: Text, canonical: Text, date: Text, fetchedAt: number];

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
      if (!withFacets && !isNarrowed(criteria))
        return { total: this.#gather<number>('count', criteria), best: this.#rank(criteria, limit, null) };
      // Whoever wants facets will search again. One slow answer now is better than many while the cache fills.
      if (withFacets && this.#facets.isEmpty) this.#keysOf({ phrases: [], any: false, filter: {} });
      const keys = this.#keysOf(criteria);
      const best = keys.length > 0 ? this.#rank(criteria, limit, isNarrowed(criteria) ? maskOf(keys) : null) : [];
      return { total: keys.length, best, ...(withFacets && { facets: this.#facets.count(keys) }) };
    } finally {
      this.db.exec('RELEASE search');
    }
  }

  matching(criteria: Criteria, ids: readonly string[]): string[] {
    const isMatch =
      criteria.phrases.length > 0 ? 'EXISTS (SELECT 1 FROM terms(?2) WHERE rowid = pages.key)' : '?2 NOTNULL';
    const rows = this.db
      .prepare<[number, string]>(
        `SELECT key, id FROM pages WHERE id IN (SELECT value FROM json_each(?1)) AND ${isMatch} ORDER BY key`,
      )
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

  #keysOf(criteria: Criteria): number[] {
    const keys = JSON.parse(this.#gather<string>('json_group_array', criteria)) as number[];
    return this.#facets.filter(keys, criteria.filter, criteria.withImages);
  }

  /** Aggregates the keys that hold the phrases, in order. FTS5's table of sizes is the narrowest list of them all. */
  #gather<T>(aggregate: string, criteria: Criteria): T {
    const [from, ...values]: [string, ...Value[]] =
      criteria.phrases.length > 0 ? ['terms(?)', expressionOf(criteria)] : ['terms_docsize'];
    return this.db.prepare<[T]>(`SELECT ${aggregate}(rowid) FROM ${from}`).all(...values)[0][0];
  }

  #rank(criteria: Criteria, limit: number, mask: Buffer | null): Ranked[] {
    const passes = mask ? "substr(?1, rowid, 1) = x'01'" : '?1 ISNULL';
    const [sql, ...values]: [string, ...Value[]] =
      criteria.phrases.length > 0
        ? [
            `WITH best AS (
              SELECT rowid AS key, -bm25(terms, ${TITLE_WEIGHT}, 1) AS score FROM terms(?3) WHERE ${passes}
              ORDER BY score DESC, key LIMIT ?2)
            SELECT score, ${PRINT} FROM best JOIN pages USING (key) ORDER BY score DESC, key`,
            expressionOf(criteria),
          ]
        : [
            `SELECT 0, ${PRINT} FROM pages INDEXED BY latest WHERE outcome = 'relevant' AND ${passes}
            ORDER BY fetched_at DESC, key DESC LIMIT ?2`,
          ];
    return this.db
      .prepare<[number, ...PrintRow]>(sql)
      .all(mask, limit, ...values)
      .map(rankedOf);
  }
}
