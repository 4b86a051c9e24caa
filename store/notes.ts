import type { Sqlite } from './sqlite.js';

/** The host of notes on the whole frontier. They stay with it, and are left out of its changes. */
export const NO_HOST = '';

export const NOTES_SCHEMA = `
  CREATE TABLE notes (host TEXT NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, UNIQUE (host, kind, key));
  CREATE INDEX kinds ON notes (kind)`;

/** What must be remembered of each host, as JSON. A note follows its host to another frontier. Secrets do not belong here. */
export class Notes {
  readonly #sql;

  constructor(
    db: Sqlite,
    private readonly changed?: (host: string, kind: string, key: string, value: string | null) => void,
  ) {
    this.#sql = {
      get: db.prepare<[string]>('SELECT value FROM notes WHERE host = ? AND kind = ? AND key = ?'),
      list: db.prepare<[string, string]>(
        'SELECT key, value FROM notes WHERE host = ? AND kind = ? AND key >= ?3 AND (key > ?3 OR ?4) ORDER BY key LIMIT ?5',
      ),
      all: db.prepare<[string, string, string]>('SELECT host, key, value FROM notes WHERE kind = ?'),
      ofHost: db.prepare<[string, string]>('SELECT kind, key FROM notes WHERE host = ?'),
      set: db.prepare('INSERT INTO notes VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET value = ?4'),
      delete: db.prepare('DELETE FROM notes WHERE host = ? AND kind = ? AND key = ?'),
    };
  }

  get<T>(host: string, kind: string, key = ''): T | undefined {
    const row = this.#sql.get.get(host, kind, key);
    return row && (JSON.parse(row[0]) as T);
  }

  /** One host's notes of a kind, in the order of their keys. */
  list<T>(host: string, kind: string, { after, limit = -1 }: { after?: string; limit?: number } = {}): [string, T][] {
    return this.#sql.list
      .all(host, kind, after ?? '', Number(after === undefined), limit)
      .map(([key, value]) => [key, JSON.parse(value) as T]);
  }

  /** Every host's notes of a kind. Write none until the last is read. */
  *all<T>(kind: string): Generator<[host: string, key: string, value: T]> {
    for (const [host, key, value] of this.#sql.all.iterate(kind)) yield [host, key, JSON.parse(value) as T];
  }

  /** A kind is a plain word. */
  set(host: string, kind: string, key: string, value: unknown): void {
    const json = JSON.stringify(value);
    this.#sql.set.run(host, kind, key, json);
    this.changed?.(host, kind, key, json);
  }

  delete(host: string, kind: string, key = ''): void {
    if (this.#sql.delete.run(host, kind, key).changes > 0) this.changed?.(host, kind, key, null);
  }

  /** Deletes a host's notes: all, or those with some key. */
  clear(host: string, only?: string): void {
    for (const [kind, key] of this.#sql.ofHost.all(host)) if (key === (only ?? key)) this.delete(host, kind, key);
  }
}
