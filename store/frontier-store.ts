import { Sqlite, type Format } from './sqlite.js';

/** Only a `fetched` request counts against the budget. A `failed` one is tried again by the next run. */
export type RequestState = 'waiting' | 'fetched' | 'skipped' | 'failed';

export interface Request {
  /** Its place in the order of discovery, which decides between equal priorities. */
  readonly turn: number;
  readonly id: string;
  readonly url: string;
  readonly depth: number;
  readonly priority: number;
  /** How many redirects led to it. */
  readonly hops: number;
  readonly attempts: number;
}

export interface StoredRequest extends Request {
  readonly state: RequestState;
  /** JSON: the best few links to it. */
  readonly evidence: string;
}

/** How far into the capture the frontier has taken account of responses, and of the links that one generation scored. */
export interface Cursors {
  readonly fetched: number;
  readonly scored: number;
  readonly generation: number;
}

const FORMAT: Format = {
  version: 1,
  pageBytes: 4096,
  schema: `
    CREATE TABLE requests (
      turn INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, url TEXT NOT NULL, host TEXT NOT NULL, depth INTEGER NOT NULL,
      priority REAL NOT NULL, hops INTEGER NOT NULL, attempts INTEGER NOT NULL, state TEXT NOT NULL, evidence TEXT NOT NULL
    );
    CREATE INDEX waiting ON requests (host, priority DESC) WHERE state = 'waiting';
    CREATE TABLE seed_hosts (host TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE robots (origin TEXT PRIMARY KEY, expires_at INTEGER NOT NULL, text TEXT NOT NULL);
    CREATE TABLE cursors (fetched INTEGER NOT NULL, scored INTEGER NOT NULL, generation INTEGER NOT NULL);
    INSERT INTO cursors VALUES (0, 0, 0)`,
};

const COLUMNS = 'turn, id, url, depth, priority, hops, attempts';
type Row = [number, string, string, number, number, number, number];

const requestOf = ([turn, id, url, depth, priority, hops, attempts]: readonly [...Row, ...unknown[]]): Request => ({
  turn,
  id,
  url,
  depth,
  priority,
  hops,
  attempts,
});

/** Every request that a crawl knows of. Changes last from the next `commit`. */
export class FrontierStore {
  readonly #db: Sqlite;
  readonly #sql;

  constructor(path: string) {
    const db = (this.#db = new Sqlite(path, FORMAT));
    this.#sql = {
      find: db.prepare<[...Row, RequestState, string]>(`SELECT ${COLUMNS}, state, evidence FROM requests WHERE id = ?`),
      best: db.prepare<Row>(
        `SELECT ${COLUMNS} FROM requests WHERE host = ? AND state = 'waiting' ORDER BY priority DESC, turn LIMIT ?`,
      ),
      add: db.prepare("INSERT INTO requests VALUES (NULL, ?, ?, ?, ?, ?, ?, 0, 'waiting', ?)"),
      rescore: db.prepare('UPDATE requests SET depth = ?, priority = ?, evidence = ? WHERE turn = ?'),
      settle: db.prepare('UPDATE requests SET state = ?, attempts = ? WHERE turn = ?'),
      addSeedHost: db.prepare('INSERT OR IGNORE INTO seed_hosts VALUES (?)'),
      seedHost: db.prepare<[number]>('SELECT 1 FROM seed_hosts WHERE host = ?'),
      robots: db.prepare<[number, string]>('SELECT expires_at, text FROM robots WHERE origin = ?'),
      saveRobots: db.prepare('INSERT OR REPLACE INTO robots VALUES (?, ?, ?)'),
      advance: db.prepare('UPDATE cursors SET fetched = ?, scored = ?, generation = ?'),
    };
    db.exec('BEGIN');
  }

  find(id: string): StoredRequest | undefined {
    const row = this.#sql.find.get(id);
    return row && { ...requestOf(row), state: row[7], evidence: row[8] };
  }

  /** A host's waiting requests, the best first. */
  best(host: string, limit: number): Request[] {
    return this.#sql.best.all(host, limit).map(requestOf);
  }

  /** Each host that has waiting requests, with their best priority. */
  waitingHosts(): Iterable<[host: string, priority: number]> {
    return this.#db
      .prepare<[string, number]>(
        "SELECT host, max(priority) FROM requests WHERE state = 'waiting' GROUP BY host ORDER BY min(turn)",
      )
      .iterate();
  }

  /** Gives the new request's turn. */
  add(host: string, { id, url, depth, priority, hops }: Omit<Request, 'turn' | 'attempts'>, evidence: string): number {
    return Number(this.#sql.add.run(id, url, host, depth, priority, hops, evidence).lastInsertRowid);
  }

  rescore(turn: number, depth: number, priority: number, evidence: string): void {
    this.#sql.rescore.run(depth, priority, evidence, turn);
  }

  settle(turn: number, state: RequestState, attempts: number): void {
    this.#sql.settle.run(state, attempts, turn);
  }

  retryFailed(): void {
    this.#db.exec("UPDATE requests SET state = 'waiting', attempts = 0 WHERE state = 'failed'");
  }

  counts(): Record<RequestState, number> {
    const counted = this.#db
      .prepare<[RequestState, number]>('SELECT state, count(*) FROM requests GROUP BY state')
      .all();
    return { waiting: 0, fetched: 0, skipped: 0, failed: 0, ...Object.fromEntries(counted) };
  }

  addSeedHost(host: string): void {
    this.#sql.addSeedHost.run(host);
  }

  isSeedHost(host: string): boolean {
    return this.#sql.seedHost.get(host) !== undefined;
  }

  robots(origin: string): { expiresAt: number; text: string } | undefined {
    const row = this.#sql.robots.get(origin);
    return row && { expiresAt: row[0], text: row[1] };
  }

  saveRobots(origin: string, expiresAt: number, text: string): void {
    this.#sql.saveRobots.run(origin, expiresAt, text);
  }

  cursors(): Cursors {
    const [[fetched, scored, generation]] = this.#db.prepare<[number, number, number]>('SELECT * FROM cursors').all();
    return { fetched, scored, generation };
  }

  commit({ fetched, scored, generation }: Cursors): void {
    this.#sql.advance.run(fetched, scored, generation);
    this.#db.exec('COMMIT; BEGIN');
  }

  close(): void {
    this.#db.close();
  }
}
