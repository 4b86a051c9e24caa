import type { Batch } from '../schemas/stage.js';
import { isOutcome, type Document, type Outcome } from '../schemas/topics.js';
import { Sqlite } from './sqlite.js';
import { INDEX_FORMAT } from './sqlite-index-format.js';

type Held = [key: number, fetchedAt: number, position: number, outcome: string, isPage: number];

function supersedes(item: Document | Outcome, [, fetchedAt, position, , isPage]: Held): boolean {
  if (isOutcome(item) === Boolean(isPage)) return !isPage;
  return (item.visit.fetchedAt - fetchedAt || item.visit.position - position) > 0;
}

/** Writes in one long transaction from each commit to the next. */
export class SqliteIndexWriter {
  readonly #db: Sqlite;
  readonly #sql;

  constructor(path: string) {
    const db = (this.#db = new Sqlite(path, INDEX_FORMAT));
    // Statements that may touch several rows would make FTS5 flush its terms each time, so there are none.
    this.#sql = {
      find: db.prepare<Held>('SELECT key, fetched_at, position, outcome, label IS NOT NULL FROM pages WHERE id = ?'),
      addPage: db.prepare('INSERT INTO pages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)'),
      addContents: db.prepare('INSERT INTO contents VALUES (?, ?, ?, ?, ?, ?, CAST(? AS TEXT))'),
      addTerms: db.prepare('INSERT INTO terms (rowid, title, text) VALUES (?, ?, ?)'),
      dropPage: db.prepare('DELETE FROM pages WHERE key = ?'),
      dropContents: db.prepare('DELETE FROM contents WHERE key = ?'),
      dropTerms: db.prepare('DELETE FROM terms WHERE rowid = ?'),
      advance: db.prepare('UPDATE progress SET cursor = max(cursor, ?)'),
    };
    db.exec('BEGIN');
  }

  write(batch: Batch<Document>): void {
    for (const item of batch) {
      const held = this.#sql.find.get(item.visit.id);
      if (held && !supersedes(item, held)) continue;
      if (held) this.#drop(held);
      this.#add(item);
    }
  }

  commit(cursor: number): void {
    this.#sql.advance.run(cursor);
    this.#db.exec('COMMIT; BEGIN');
  }

  close(): void {
    this.#db.close();
  }

  #drop([key, , , outcome]: Held): void {
    this.#sql.dropPage.run(key);
    this.#sql.dropContents.run(key);
    if (outcome === 'relevant') this.#sql.dropTerms.run(key);
  }

  #add(item: Document | Outcome): void {
    const { id, url, fetchedAt, position } = item.visit;
    const { addPage, addContents, addTerms } = this.#sql;
    if (isOutcome(item))
      return void addPage.run(id, url, fetchedAt, position, item.reason, item.detail, null, null, null);
    const { verdict, label, relevance, probabilities } = item.judgement;
    const key = Number(
      addPage.run(id, url, fetchedAt, position, verdict, '', label, relevance, item.language).lastInsertRowid,
    );
    addContents.run(
      key,
      item.title,
      item.contentHash,
      item.keywords.join(' '),
      JSON.stringify(probabilities),
      item.details,
      item.text,
    );
    if (verdict === 'relevant') addTerms.run(key, item.titleTerms, item.textTerms);
  }
}
