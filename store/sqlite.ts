import Database from 'libsql';
import { codeOf, DowserError, messageOf } from '../schemas/errors.js';

export type Value = string | number | null | Uint8Array;

export interface Format {
  readonly version: number;
  readonly pageBytes: number;
  /** The statements that make an empty database. */
  readonly schema: string;
  /** For each earlier version, what brings a database from it to the next. */
  readonly upgrades?: Readonly<Record<number, (db: Sqlite) => void>>;
}

/** A prepared statement. Rows are arrays, in the order of its columns. */
export interface Statement<Row> {
  /** Gives the number of rows changed, and the last one inserted. */
  run(...values: Value[]): { changes: number; lastInsertRowid: number | bigint };
  get(...values: Value[]): Row | undefined;
  all(...values: Value[]): Row[];
  iterate(...values: Value[]): Iterable<Row>;
}

/** A database file of a known format, in write-ahead mode so that readers never wait for its one writer. */
export class Sqlite {
  readonly #db: Database.Database;
  #failure: Error | undefined;

  constructor(
    private readonly path: string,
    { version, pageBytes, schema, upgrades }: Format,
  ) {
    this.#db = this.#guarded(() => new Database(path));
    this.exec('PRAGMA busy_timeout = 10000; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -16000');
    const stored = (): number => this.prepare<[number]>('PRAGMA user_version').all()[0][0];
    if (stored() > version) throw new DowserError(`${path} was written by a newer Dowser. Upgrade to open it.`);
    if (stored() === version) return;
    if (stored() === 0) this.exec(`PRAGMA page_size = ${pageBytes}; PRAGMA journal_mode = WAL`);
    // Another process may be doing the same, so the version is read again under the lock.
    this.exec('BEGIN IMMEDIATE');
    if (stored() === 0) this.exec(schema);
    else for (let from = stored(); from < version; from++) upgrades![from](this);
    this.exec(`PRAGMA user_version = ${version}; COMMIT`);
  }

  exec(sql: string): void {
    this.#guarded(() => this.#db.exec(sql));
  }

  prepare<Row extends readonly unknown[] = never>(sql: string): Statement<Row> {
    const statement = this.#guarded(() => this.#db.prepare(sql));
    if (/^\s*(SELECT|PRAGMA|WITH)/.test(sql)) statement.raw();
    return {
      run: (...values) => this.#guarded(() => statement.run(values)),
      get: (...values) => this.#guarded(() => statement.get(values) as Row | undefined),
      all: (...values) => this.#guarded(() => statement.all(values) as Row[]),
      iterate: (...values) => statement.iterate(values) as Iterable<Row>,
    };
  }

  /** Drops what was not committed. libsql keeps a connection until its statements are collected, so locks are let go here. */
  close(): void {
    if (this.#db.inTransaction) this.#db.exec('ROLLBACK');
    this.#db.close();
    this.#failure ??= new Error(`${this.path} is closed`);
  }

  /** A failure may drop the open transaction. Nothing runs after one, or a cursor could claim rows that are gone. */
  #guarded<T>(work: () => T): T {
    if (this.#failure) throw this.#failure;
    try {
      return work();
    } catch (error) {
      throw (this.#failure = Object.assign(new DowserError(`${this.path}: ${messageOf(error)}.`), {
        code: codeOf(error),
      }));
    }
  }
}

/** Takes a lock that the system lets go of if the process dies. Gives its release, or nothing if another holds it. */
export function tryLock(path: string, waitMs: number): (() => void) | undefined {
  const db = new Database(path);
  try {
    db.exec(`PRAGMA busy_timeout = ${waitMs}; PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE`);
  } catch (error) {
    db.close();
    if (codeOf(error) === 'SQLITE_BUSY') return undefined;
    throw error;
  }
  return () => {
    db.exec('ROLLBACK');
    db.close();
  };
}
