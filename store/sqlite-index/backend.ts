import { setImmediate } from 'node:timers/promises';
import type { Forgotten } from '../../schemas/forgotten.js';
import type { Cause, Change, HostTally, LightRow, Selection, Standing, Tally } from '../search-index.js';
import type { Backend, Criteria, Matches, Ranked } from '../search/backend.js';
import type { Print } from '../search/duplicates.js';
import { floatsOf, lightRowOf, type StoredPage, type StoredRow } from '../search/stored.js';
import { Sqlite } from '../sqlite.js';
import { BandIndex } from './bands.js';
import { FactReader } from './facts.js';
import { INDEX_FORMAT } from './format.js';
import { AMONG_IDS, NEXT_IDS, rowsOf } from './ids.js';
import { SqliteSearch } from './search.js';

type Maybe<T> = T | null;
type Text = Maybe<string>;
type RowValues = [string, string, Standing, string, number, number, Text, Maybe<number>, Text, Text, Text];
type LightValues = [...RowValues, Maybe<Buffer>];
type PageValues = [...RowValues, Maybe<number>, Maybe<number>, ...Text[], Maybe<Buffer>];

const ROW = 'id, url, outcome, detail, fetched_at, position, label, relevance, language, title, probabilities';
const LIGHT_ROWS = `SELECT ${ROW}, CASE WHEN concepts NOTNULL THEN vector32(concepts) END
  FROM pages LEFT JOIN contents USING (key)`;
/** libsql ends a string at a null character, so the text is read as bytes. */
const TEXT = 'CAST(text AS BLOB)';
const PAGES = `SELECT ${ROW}, first_seen_at, changed_at, content_hash, date, canonical, fingerprint, keywords, details,
  mentions.mentions, ${TEXT} FROM pages LEFT JOIN contents USING (key) LEFT JOIN mentions USING (key)`;
const AMONG = `WHERE ${AMONG_IDS}`;

const ROWS_AT_A_TIME = 200;
const CHARACTERS_AT_A_TIME = 8e6;

function storedRowOf(values: LightValues | PageValues): StoredRow {
  const [id, url, outcome, detail, fetchedAt, position, label, relevance, language, title, odds] = values;
  const probabilities = JSON.parse(odds ?? '{}') as StoredRow['probabilities'];
  return {
    id,
    url,
    outcome,
    detail,
    fetchedAt,
    position,
    label,
    relevance,
    language,
    title: title ?? '',
    probabilities,
  };
}

const textOf = (bytes: Maybe<Buffer>): string => bytes?.toString() ?? '';

const lightOf = (values: LightValues): LightRow =>
  lightRowOf(storedRowOf(values), floatsOf(values[11] ?? new Uint8Array()));

function storedPageOf(values: PageValues): StoredPage {
  const [contentHash, date, canonical, fingerprint, keywords, details, mentions] = values.slice(13) as Text[];
  return Object.assign(storedRowOf(values), {
    firstSeenAt: values[11],
    changedAt: values[12],
    contentHash,
    date,
    canonical,
    fingerprint,
    keywords: keywords ? keywords.split(' ') : [],
    details,
    mentions: JSON.parse(mentions ?? '[]') as StoredPage['mentions'],
    text: textOf(values.at(-1) as Maybe<Buffer>),
  });
}

export class SqliteBackend extends FactReader implements Backend {
  readonly #search: SqliteSearch;

  constructor(path: string) {
    super(new Sqlite(path, INDEX_FORMAT));
    this.#search = new SqliteSearch(this.db);
  }

  match(criteria: Criteria, limit: number, withFacets?: boolean): Promise<Matches> {
    return Promise.resolve(this.#search.match(criteria, limit, withFacets));
  }

  matching(criteria: Criteria, ids: readonly string[]): Promise<string[]> {
    return Promise.resolve(this.#search.matching(criteria, ids));
  }

  nearest(concepts: Float32Array, limit: number): Promise<Ranked[]> {
    return Promise.resolve(this.#search.nearest(concepts, limit));
  }

  sharing(bands: readonly string[]): Promise<Print[]> {
    return Promise.resolve(this.#search.sharing(bands));
  }

  async cursor(): Promise<number> {
    return (await this.#all<[number]>('SELECT cursor FROM progress'))[0][0];
  }

  async texts(ids: readonly string[]): Promise<Map<string, string>> {
    const sql = `SELECT id, ${TEXT} FROM pages JOIN contents USING (key) ${AMONG}`;
    const rows = await this.#all<[string, Buffer]>(sql, JSON.stringify(ids));
    return new Map(rows.map(([id, text]) => [id, textOf(text)]));
  }

  async stored(ids: readonly string[]): Promise<StoredPage[]> {
    return (await this.#all<PageValues>(`${PAGES} ${AMONG}`, JSON.stringify(ids))).map(storedPageOf);
  }

  async rows(ids: readonly string[]): Promise<LightRow[]> {
    const rows = await this.#all<LightValues>(`${LIGHT_ROWS} ${AMONG}`, JSON.stringify(ids));
    const byId = new Map(rows.map((values) => [values[0], lightOf(values)]));
    return ids.flatMap((id) => byId.get(id) ?? []);
  }

  async *scan(after = ''): AsyncGenerator<LightRow> {
    const next = this.db.prepare<LightValues>(`${LIGHT_ROWS} WHERE ${NEXT_IDS} ORDER BY id`);
    for (let rows = next.all(after); rows.length > 0; rows = next.all(rows.at(-1)![0])) {
      yield* rows.map(lightOf);
      // Rows read are freed only as the event loop turns.
      await setImmediate();
    }
  }

  async *selected({ all, since }: Selection): AsyncGenerator<StoredPage[]> {
    const kind = all ? 'true' : since === undefined ? "outcome = 'relevant'" : 'was_relevant';
    const next = this.db.prepare<[number]>(`SELECT key FROM pages NOT INDEXED
      WHERE key > ?1 AND ${kind} AND (?2 ISNULL OR changed_at >= ?2) ORDER BY key LIMIT ${ROWS_AT_A_TIME}`);
    const read = this.db.prepare<PageValues>(`${PAGES} WHERE key = ?`);
    this.db.exec('SAVEPOINT reading');
    try {
      const mayShare = new BandIndex(this.db).sharers();
      for (let last = 0, keys; (keys = next.all(last, since ?? null)).length > 0; await setImmediate()) {
        const batch: StoredPage[] = [];
        for (let size = 0; batch.length < keys.length && size < CHARACTERS_AT_A_TIME;) {
          const page = storedPageOf(read.get((last = keys[batch.length][0]))!);
          batch.push(mayShare(page.fingerprint ?? '') ? page : Object.assign(page, { fingerprint: null }));
          size += page.text.length;
        }
        yield batch;
      }
    } finally {
      this.db.exec('RELEASE reading');
    }
  }

  async changes(since: number): Promise<Record<Change, number>> {
    const counts = await this.#all<[Change, number]>(
      `SELECT iif(outcome = 'gone', 'gone', iif(first_seen_at >= ?1, 'new', 'changed')), count(*)
      FROM pages WHERE was_relevant AND changed_at >= ?1 GROUP BY 1`,
      since,
    );
    return { new: 0, changed: 0, gone: 0, ...Object.fromEntries(counts) };
  }

  async tallies(): Promise<Tally[]> {
    const counts = await this.#all<[Standing, Text, Text, number]>(
      'SELECT outcome, label, language, count(*) FROM pages GROUP BY 1, 2, 3',
    );
    return counts.map(([outcome, label, language, count]) => ({ outcome, label, language, count }));
  }

  async causes(limit: number): Promise<Cause[]> {
    const counts = await this.#all<[Standing, string, number, string]>(
      `SELECT outcome, detail, count(*), min(url) FROM pages WHERE label ISNULL OR outcome = 'gone'
      GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT ?`,
      limit,
    );
    return counts.map(([outcome, detail, count, example]) => ({ outcome, detail, count, example }));
  }

  async countOf(target: Forgotten): Promise<number> {
    const [condition, value] = rowsOf(target);
    return (await this.#all<[number]>(`SELECT count(*) FROM pages WHERE ${condition}`, value))[0][0];
  }

  async hosts(limit: number): Promise<HostTally[]> {
    const counts = await this.#all<[string, number, number]>(
      "SELECT host, count(*), sum(outcome = 'relevant') FROM pages GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ?",
      limit,
    );
    return counts.map(([host, total, relevant]) => ({ host, total, relevant }));
  }

  close(): void {
    this.db.close();
  }

  #all<Row extends readonly unknown[]>(sql: string, ...values: (string | number)[]): Promise<Row[]> {
    return Promise.resolve(this.db.prepare<Row>(sql).all(...values));
  }
}
