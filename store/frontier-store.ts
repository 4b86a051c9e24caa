import { hostOf } from '../web/url.js';
import { upgradeFrom1 } from './frontier-upgrade.js';
import { NO_HOST, Notes, NOTES_SCHEMA } from './notes.js';
import { REQUESTS_SCHEMA, RequestTable, type RequestState, type StoredRequest } from './request-table.js';
import { Sqlite, type Format } from './sqlite.js';

export type { RequestState };
export type Request = Readonly<StoredRequest>;

/** How far into the capture the frontier has taken account of responses, and of the links that one generation scored. */
export interface Cursors {
  readonly fetched: number;
  readonly scored: number;
  readonly generation: number;
}

/** A request or note as it now stands, or null if it is gone. Of a host's changes with one key, the latest counts. */
export interface Change {
  readonly host: string;
  readonly key: string;
  /** JSON. */
  readonly value: string | null;
}

const FORMAT: Format = {
  version: 2,
  pageBytes: 4096,
  schema: `${REQUESTS_SCHEMA}; ${NOTES_SCHEMA};
    CREATE TABLE cursors (fetched INTEGER NOT NULL, scored INTEGER NOT NULL, generation INTEGER NOT NULL);
    INSERT INTO cursors VALUES (0, 0, 0)`,
  upgrades: { 1: upgradeFrom1 },
};

/** A commit's pages should fit, or they are written more than once. */
const CACHE_KIB = 64_000;

/** A frontier's database: its requests, and its notes on hosts. Changes last from the next `commit`. */
export class FrontierStore {
  readonly requests: RequestTable;
  readonly notes: Notes;
  readonly #db: Sqlite;
  readonly #changes = new Map<string, Change>();

  /** With `journal`, it keeps its changes until they are asked for. */
  constructor(path: string, { journal = false } = {}) {
    const db = (this.#db = new Sqlite(path, FORMAT));
    const log = (host: string, key: string, value: string | null): void => {
      if (host !== NO_HOST) this.#changes.set(`${host} ${key}`, { host, key, value });
    };
    this.requests = journal
      ? new RequestTable(db, (host, id, request) => log(host, id, request && JSON.stringify(request)))
      : new RequestTable(db);
    this.notes = journal ? new Notes(db, (host, kind, key, json) => log(host, `${kind} ${key}`, json)) : new Notes(db);
    db.exec(`PRAGMA cache_size = -${CACHE_KIB}; PRAGMA secure_delete = FAST; BEGIN`);
  }

  /** Each request whose page was fetched, as of the ledger's last flush. */
  visited(): Iterable<Request> {
    return this.requests.inStates(['fetched']);
  }

  robots(origin: string): { expiresAt: number; text: string } | undefined {
    return this.notes.get(hostOf(`${origin}/`), 'robots', origin);
  }

  saveRobots(origin: string, expiresAt: number, text: string): void {
    this.notes.set(hostOf(`${origin}/`), 'robots', origin, { expiresAt, text });
  }

  /** What was written since it was last asked. */
  changes(): Change[] {
    const changes = [...this.#changes.values()];
    this.#changes.clear();
    return changes;
  }

  /** Takes in a frontier's changes, in the order in which they were made. Do this before a ledger is opened on it. */
  restore(changes: Iterable<Change>): void {
    const { requests, notes } = this;
    let { lastTurn } = requests;
    for (const { host, key, value } of changes) {
      const [, kind, name] = /^(\S+) (.*)/s.exec(key) ?? [];
      if (kind && value === null) notes.delete(host, kind, name);
      else if (kind) notes.set(host, kind, name, JSON.parse(value!));
      else if (value === null) requests.remove(host, key);
      else
        requests.put({ ...(JSON.parse(value) as StoredRequest), turn: requests.find(host, key)?.turn ?? ++lastTurn });
      this.#changes.clear();
    }
    this.#dropSums();
  }

  /** Drops all of the hosts that another frontier now owns. That is no change. Do this before a ledger is opened. */
  keepOnly(isOurs: (host: string) => boolean): void {
    for (const table of ['requests', 'notes']) {
      const remove = this.#db.prepare(`DELETE FROM ${table} WHERE host = ?`);
      for (const [host] of this.#db.prepare<[string]>(`SELECT DISTINCT host FROM ${table}`).all())
        if (host !== NO_HOST && !isOurs(host)) remove.run(host);
    }
    this.#dropSums();
  }

  cursors(): Cursors {
    const [[fetched, scored, generation]] = this.#db.prepare<[number, number, number]>('SELECT * FROM cursors').all();
    return { fetched, scored, generation };
  }

  commit({ fetched, scored, generation }: Cursors): void {
    this.#db.prepare('UPDATE cursors SET fetched = ?, scored = ?, generation = ?').run(fetched, scored, generation);
    this.#db.exec('COMMIT; BEGIN');
  }

  close(): void {
    this.#db.close();
  }

  /** A ledger works them out again. */
  #dropSums(): void {
    for (const kind of ['counts', 'totals']) this.notes.delete(NO_HOST, kind);
  }
}
