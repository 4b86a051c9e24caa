import { FACETS, type Facet, type Facets, type Filter } from '../search-index.js';
import { MAX_FACET_VALUES } from '../search/backend.js';
import type { Sqlite } from '../sqlite.js';

const KEYS_AT_A_TIME = 20_000;

/** One facet of each page, as a number that stands for its value. 0 is for a page that has not been read. */
class Column {
  codes = new Uint32Array();
  readonly values: string[] = [''];
  readonly #codeOf = new Map<string, number>();

  reserve(keys: number): void {
    if (keys <= this.codes.length) return;
    const larger = new Uint32Array(Math.ceil(keys * 1.5));
    larger.set(this.codes);
    this.codes = larger;
  }

  set(key: number, value: string): void {
    if (!this.#codeOf.has(value)) this.#codeOf.set(value, this.values.push(value) - 1);
    this.codes[key] = this.#codeOf.get(value)!;
  }

  keep(keys: readonly number[], accepts: (value: string) => boolean): number[] {
    const accepted = this.values.map((value, code) => code > 0 && accepts(value));
    return keys.filter((key) => accepted[this.codes[key]]);
  }

  count(keys: readonly number[]): Facets[Facet] {
    const counts = new Uint32Array(this.values.length);
    for (const key of keys) counts[this.codes[key]]++;
    const least = Math.max(1, counts.slice(1).sort().at(-MAX_FACET_VALUES) ?? 0);
    return this.values
      .flatMap((value, code) => (code > 0 && counts[code] >= least ? { value, count: counts[code] } : []))
      .sort((a, b) => b.count - a.count || (a.value < b.value ? -1 : 1))
      .slice(0, MAX_FACET_VALUES);
  }
}

/**
 * The facets of the pages that have matched a search, by key. Looking each match up would take longer than ranking it.
 * A page that is written again gets a new key, so nothing here goes stale.
 */
export class FacetCache {
  readonly #columns = { label: new Column(), site: new Column(), language: new Column(), date: new Column() };
  readonly #images = new Column();

  constructor(private readonly db: Sqlite) {}

  get isEmpty(): boolean {
    return this.#images.codes.length === 0;
  }

  /** The keys that pass a filter. Only these may be counted. */
  filter(keys: number[], filter: Filter, withImages = false): number[] {
    this.#read(keys);
    for (const facet of FACETS) {
      const wanted = filter[facet];
      const accepts = (value: string): boolean =>
        facet === 'date' ? wanted!.some((start) => value.startsWith(start)) : wanted!.includes(value);
      if (wanted?.length) keys = this.#columns[facet].keep(keys, accepts);
    }
    return withImages ? this.#images.keep(keys, (value) => value === '1') : keys;
  }

  count(keys: readonly number[]): Facets {
    return Object.fromEntries(FACETS.map((facet) => [facet, this.#columns[facet].count(keys)])) as Facets;
  }

  /** The keys are in order. */
  #read(keys: readonly number[]): void {
    const columns = [...FACETS.map((facet) => this.#columns[facet]), this.#images];
    for (const column of columns) column.reserve((keys.at(-1) ?? 0) + 1);
    const { codes } = this.#images;
    const unread = keys.filter((key) => codes[key] === 0);
    for (let from = 0; from < unread.length; from += KEYS_AT_A_TIME) {
      const read = this.db.prepare<[string]>(`
        SELECT json_group_array(json_array(key, label, host, language,
          coalesce(substr(date, 1, 7), strftime('%Y-%m', fetched_at / 1000, 'unixepoch')), CAST(has_images AS TEXT)))
        FROM pages WHERE key IN (SELECT value FROM json_each(?))`);
      const [[rows]] = read.all(JSON.stringify(unread.slice(from, from + KEYS_AT_A_TIME)));
      for (const [key, ...values] of JSON.parse(rows) as [number, ...string[]][])
        for (const [at, column] of columns.entries()) column.set(key, values[at]);
    }
  }
}
