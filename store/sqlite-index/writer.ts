import type { Mention } from '../../schemas/entities.js';
import type { Forgotten } from '../../schemas/forgotten.js';
import type { Batch } from '../../schemas/stage.js';
import { isOutcome, type Document, type Outcome } from '../../schemas/topics.js';
import { hostOf } from '../../web/url.js';
import type { IndexWriter, Standing } from '../search-index.js';
import { firstRevision, isForgotten, markOf, revise, type Held, type Revision } from '../search/revision.js';
import { Sqlite } from '../sqlite.js';
import { BandIndex } from './bands.js';
import { FactWriter } from './facts.js';
import { INDEX_FORMAT } from './format.js';
import { IdWriter, rowsOf } from './ids.js';

type Maybe<T> = T | null;
type Listing = [key: number, id: string, outcome: Standing];
type HeldRow = [...Listing, string, number, number, Maybe<string>, Maybe<number>, Maybe<number>, Maybe<number>, number];

interface Transaction {
  lastKey: number;
  readonly marks: ReadonlySet<string>;
}

/** Another writer may be rewriting the whole file, and a crawl should wait for that rather than fail. */
const LOCK_WAIT_MS = 3_600_000;

function heldOf([, , outcome, detail, fetchedAt, position, label, relevance, ...history]: HeldRow): Held {
  const [firstSeenAt, changedAt, was] = history;
  return { outcome, detail, fetchedAt, position, label, relevance, firstSeenAt, changedAt, wasRelevant: was === 1 };
}

// Statements that may touch several rows would make FTS5 flush its terms each time, so a write runs none.
const statementsOn = (db: Sqlite) =>
  ({
    find: db.prepare<HeldRow>(`
      SELECT key, id, outcome, detail, fetched_at, position, label, relevance, first_seen_at, changed_at, was_relevant
      FROM pages WHERE key IN (SELECT key FROM ids WHERE id = ?)`),
    compare: db.prepare<[number]>(
      'SELECT content_hash = ? OR (title = ? AND text = CAST(? AS TEXT)) FROM contents WHERE key = ?',
    ),
    addPage: db.prepare(`
      INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,
        CASE WHEN ?19 NOTNULL THEN vector8(?19) END)`),
    addContents: db.prepare('INSERT INTO contents VALUES (?, ?, ?, ?, ?, ?, CAST(? AS TEXT))'),
    addTerms: db.prepare('INSERT INTO terms (rowid, title, text) VALUES (?, ?, ?)'),
    retire: db.prepare('UPDATE pages SET outcome = ?, detail = ?, changed_at = ?, fingerprint = NULL WHERE key = ?'),
    dropPage: db.prepare('DELETE FROM pages WHERE key = ?'),
    dropContents: db.prepare('DELETE FROM contents WHERE key = ?'),
    dropTerms: db.prepare('DELETE FROM terms WHERE rowid = ?'),
    lastKey: db.prepare<[number]>('SELECT last_key FROM progress'),
    marks: db.prepare<[string]>('SELECT mark FROM forgotten'),
    advance: db.prepare('UPDATE progress SET cursor = max(cursor, ?), last_key = ?'),
  }) as const;

/** Writes in one transaction from the first write after a commit to the next commit. */
export class SqliteIndexWriter implements IndexWriter {
  readonly #db: Sqlite;
  readonly #sql;
  readonly #ids: IdWriter;
  readonly #facts: FactWriter;
  readonly #bands: BandIndex;
  #open: Transaction | undefined;

  constructor(path: string) {
    this.#db = new Sqlite(path, INDEX_FORMAT);
    this.#db.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}; PRAGMA synchronous = FULL`);
    this.#sql = statementsOn(this.#db);
    this.#ids = new IdWriter(this.#db);
    this.#facts = new FactWriter(this.#db);
    this.#bands = new BandIndex(this.#db);
  }

  write(batch: Batch<Document>): void {
    const { marks } = this.#begin();
    for (const item of batch) {
      const host = hostOf(item.visit.url);
      if (isForgotten(marks, item.visit.id, host)) continue;
      // Most URLs are new, and adding one at once saves looking for it.
      if (!this.#add(item, host, firstRevision(item))) this.#revise(item, host);
    }
  }

  /** Deleted text lingers in free pages, old segments and the log, so the file is written anew. */
  remove(target: Forgotten): number {
    this.#begin();
    const [condition, value] = rowsOf(target);
    const rows = this.#db.prepare<Listing>(`SELECT key, id, outcome FROM pages WHERE ${condition}`).all(value);
    for (const row of rows) this.#drop(row);
    this.#bands.flush();
    if (rows.length > 0) this.#bands.merge();
    this.#db.prepare('INSERT OR IGNORE INTO forgotten VALUES (?)').run(markOf(target));
    this.commit(0);
    if (rows.length === 0) return 0;
    this.#db.exec(`
      INSERT INTO terms (terms) VALUES ('optimize');
      PRAGMA temp_store = FILE; VACUUM; PRAGMA temp_store = DEFAULT;
      PRAGMA busy_timeout = 10000; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = ${LOCK_WAIT_MS}`);
    return rows.length;
  }

  setMentions(id: string, mentions: readonly Mention[]): void {
    this.#begin();
    const [key, , outcome] = this.#sql.find.get(id) ?? [];
    if (outcome !== 'relevant') return;
    this.#facts.drop(key!);
    this.#facts.add(key!, mentions);
  }

  commit(cursor: number): void {
    const { lastKey } = this.#begin();
    this.#bands.flush();
    this.#ids.flush(lastKey);
    this.#sql.advance.run(cursor, lastKey);
    this.#db.exec('COMMIT');
    this.#open = undefined;
  }

  close(): void {
    this.#db.close();
  }

  #begin(): Transaction {
    if (this.#open) return this.#open;
    this.#db.exec('BEGIN IMMEDIATE');
    const [lastKey] = this.#sql.lastKey.get()!;
    return (this.#open = { lastKey, marks: new Set(this.#sql.marks.all().flat()) });
  }

  #revise(item: Document | Outcome, host: string): void {
    const held = this.#sql.find.get(item.visit.id)!;
    const revision = revise(
      item,
      heldOf(held),
      ({ contentHash, title, text }) => this.#sql.compare.get(contentHash, title, text, held[0])![0] === 1,
    );
    if (revision?.retires) {
      this.#unlist(held);
      this.#sql.retire.run(revision.outcome, revision.detail, revision.changedAt, held[0]);
    } else if (revision) {
      this.#drop(held);
      this.#add(item, host, revision);
    }
  }

  #unlist([key, , outcome]: Listing | HeldRow): void {
    if (outcome !== 'relevant') return;
    this.#sql.dropTerms.run(key);
    this.#facts.drop(key);
  }

  #drop(row: Listing | HeldRow): void {
    this.#unlist(row);
    this.#ids.drop(row[1]);
    this.#sql.dropPage.run(row[0]);
    this.#sql.dropContents.run(row[0]);
  }

  /** Does nothing, and gives false, if the URL has a row. */
  #add(item: Document | Outcome, host: string, revision: Revision): boolean {
    const { id, url, fetchedAt, position } = item.visit;
    const { outcome, detail, firstSeenAt, changedAt, wasRelevant } = revision;
    const page = isOutcome(item) ? undefined : item;
    const isListed = outcome === 'relevant';
    const key = ++this.#open!.lastKey;
    if (!this.#ids.add(id, key)) return false;
    // prettier-ignore
    this.#sql.addPage.run(
      key, id, url, fetchedAt, position, outcome, detail,
      page?.judgement.label ?? null, page?.judgement.relevance ?? null, page?.language ?? null,
      host, firstSeenAt, changedAt, Number(wasRelevant),
      Number(page?.hasImages ?? false), page?.date || null, page?.canonical || null,
      (isListed && page?.fingerprint) || null, page?.concepts.length ? page.concepts : null,
    );
    if (!page) return true;
    const { title, contentHash, keywords, judgement, details, text } = page;
    const probabilities = JSON.stringify(judgement.probabilities);
    this.#sql.addContents.run(key, title, contentHash, keywords.join(' '), probabilities, details, text);
    if (isListed) {
      this.#sql.addTerms.run(key, page.titleTerms, page.textTerms);
      this.#bands.add(key, page.fingerprint);
      this.#facts.add(key, page.mentions);
    }
    return true;
  }
}
