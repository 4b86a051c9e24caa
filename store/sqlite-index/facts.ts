/** The entities that pages mention, in the SQLite index. */
import { setImmediate } from 'node:timers/promises';
import type { Mention, Sighting } from '../../schemas/entities.js';
import { factsOf, type FactSource, type Probe } from '../search/facts.js';
import type { Sqlite, Value } from '../sqlite.js';

const PAGES_AT_A_TIME = 200;

export class FactWriter {
  readonly #sql;

  constructor(db: Sqlite) {
    this.#sql = {
      held: db.prepare<[string]>('SELECT mentions FROM mentions WHERE key = ?'),
      addMentions: db.prepare('INSERT INTO mentions VALUES (?, ?)'),
      addFact: db.prepare('INSERT INTO facts VALUES (?, ?, ?)'),
      dropMentions: db.prepare('DELETE FROM mentions WHERE key = ?'),
      dropFact: db.prepare('DELETE FROM facts WHERE field = ? AND value = ? AND key = ?'),
    };
  }

  add(key: number, mentions: readonly Mention[]): void {
    if (mentions.length === 0) return;
    this.#sql.addMentions.run(key, JSON.stringify(mentions));
    for (const [field, values] of factsOf(mentions))
      for (const value of values) this.#sql.addFact.run(field, value, key);
  }

  drop(key: number): void {
    const [held] = this.#sql.held.get(key) ?? [];
    if (!held) return;
    this.#sql.dropMentions.run(key);
    for (const [field, values] of factsOf(JSON.parse(held) as Mention[]))
      for (const value of values) this.#sql.dropFact.run(field, value, key);
  }
}

/** A query for the keys of the pages that answer a probe, and its values. */
function queryOf(probe: Probe): [string, ...Value[]] {
  const inField = 'FROM facts WHERE field = ?';
  if ('from' in probe)
    return [`SELECT DISTINCT key ${inField} AND value >= ? AND value < ?`, probe.field, probe.from, probe.to];
  const [values, least] = 'all' in probe ? [probe.all, probe.all.length] : [probe.any, 1];
  const sql = `SELECT key ${inField} AND value IN (SELECT value FROM json_each(?)) GROUP BY key HAVING count(*) >= ?`;
  return [sql, probe.field, JSON.stringify(values), least];
}

export class FactReader implements FactSource {
  constructor(protected readonly db: Sqlite) {}

  countPages(probe: Probe): Promise<number> {
    const [sql, ...values] = queryOf(probe);
    return Promise.resolve(this.db.prepare<[number]>(`SELECT count(*) FROM (${sql})`).all(...values)[0][0]);
  }

  async *sightings(probe: Probe): AsyncGenerator<Sighting[]> {
    const [sql, ...values] = queryOf(probe);
    const [[found]] = this.db.prepare<[string]>(`SELECT json_group_array(key) FROM (${sql})`).all(...values);
    const keys = JSON.parse(found) as number[];
    const read = this.db.prepare<[string, string]>(
      'SELECT url, mentions FROM mentions JOIN pages USING (key) WHERE key IN (SELECT value FROM json_each(?))',
    );
    for (let from = 0; from < keys.length; from += PAGES_AT_A_TIME) {
      yield read
        .all(JSON.stringify(keys.slice(from, from + PAGES_AT_A_TIME)))
        .flatMap(([url, mentions]) => (JSON.parse(mentions) as Mention[]).map((mention) => ({ ...mention, url })));
      await setImmediate();
    }
  }

  valuesOf(field: string): Promise<string[]> {
    const next = this.db.prepare<[string | null]>('SELECT min(value) FROM facts WHERE field = ? AND value > ?');
    const values: string[] = [];
    for (let value: string | null = ''; (value = next.all(field, value)[0][0]) !== null;) values.push(value);
    return Promise.resolve(values);
  }
}
