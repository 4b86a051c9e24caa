/**
 * The key of each id's row. Ids are random, so in one large B-tree each new one would dirty a page of its own. So they
 * gather in a small tree, which is emptied into the large one now and then.
 */
import type { Forgotten } from '../../schemas/forgotten.js';
import { requestId } from '../../web/url.js';
import type { Sqlite } from '../sqlite.js';

export const ID_TABLES = `
  CREATE TABLE new_ids (id TEXT PRIMARY KEY, key INTEGER NOT NULL) WITHOUT ROWID;
  CREATE TABLE old_ids (id TEXT PRIMARY KEY, key INTEGER NOT NULL) WITHOUT ROWID;
  CREATE VIEW ids AS SELECT * FROM new_ids UNION ALL SELECT * FROM old_ids`;

/** Picks the rows whose ids are in a JSON array, which is the statement's first value. */
export const AMONG_IDS = 'key IN (SELECT key FROM ids WHERE id IN (SELECT value FROM json_each(?1)))';

/** Picks the 1,000 rows whose ids follow the first value. Through the view, SQLite would sort all that follow it. */
export const NEXT_IDS = `key IN (SELECT key FROM (
  SELECT * FROM new_ids WHERE id > ?1 UNION ALL SELECT * FROM old_ids WHERE id > ?1 ORDER BY id LIMIT 1000))`;

/** What picks the rows of a URL or a host, and its value. */
export const rowsOf = (target: Forgotten): [condition: string, value: string] =>
  'url' in target ? [AMONG_IDS, JSON.stringify([requestId(target.url)])] : ['host = ?', target.host];

/** Each commit writes the small tree, and each emptying the large one. Their sum is least near √(2 × rows × a commit's rows). */
const mostNewIds = (rows: number): number => 64 * Math.sqrt(rows);

export class IdWriter {
  readonly #sql;

  constructor(private readonly db: Sqlite) {
    this.#sql = {
      add: db.prepare('INSERT OR IGNORE INTO new_ids SELECT ?1, ?2 WHERE ?1 NOT IN (SELECT id FROM old_ids)'),
      dropNew: db.prepare('DELETE FROM new_ids WHERE id = ?'),
      dropOld: db.prepare('DELETE FROM old_ids WHERE id = ?'),
      count: db.prepare<[number]>('SELECT count(*) FROM new_ids'),
    };
  }

  /** Does nothing, and gives false, if the id has a key. */
  add(id: string, key: number): boolean {
    return this.#sql.add.run(id, key).changes > 0;
  }

  drop(id: string): void {
    if (this.#sql.dropNew.run(id).changes === 0) this.#sql.dropOld.run(id);
  }

  /** Call it before each commit. `rows` need only be roughly right. */
  flush(rows: number): void {
    if (this.#sql.count.get()![0] > mostNewIds(rows))
      this.db.exec('INSERT INTO old_ids SELECT * FROM new_ids; DELETE FROM new_ids');
  }
}
