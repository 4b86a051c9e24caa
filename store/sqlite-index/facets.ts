import { FACETS, type Facet, type Facets, type Filter } from '../search-index.js';
import { MAX_FACET_VALUES } from '../search/backend.js';
import type { Sqlite } from '../sqlite.js';

const KEYS_AT_A_TIME = 20_000;

/** One facet of each page, as a number that stands for its value. 0 is for a page that has not been read. */
class Column {
  codes = new Uint32Array();
  readonly values: string[] = [''];
  readonly #codeOf = new Map<string, number>();

  constructor(readonly expression: string) {}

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
  readonly #columns = {
    label: new Column('label'),
    site: new Column('host'),
    language: new Column('language'),
    date: new Column("coalesce(substr(date, 1, 7), strftime('%Y-%m', fetched_at / 1000, 'unixepoch'))"),
  };
  readonly #images = new Column('CAST(has_images AS TEXT)');

  constructor(private readonly db: Sqlite) {}

  /** Whether any pages have been counted yet. */
  get hasCounted(): boolean {
    return FACETS.every((facet) => this.#columns[facet].codes.length > 0);
  }

  /** Those of some keys, which are in order, that pass a filter. */
  filter(keys: number[], filter: Filter, withImages = false): number[] {
    const keep = (column: Column, accepts: (value: string) => boolean): void => {
      this.#read(keys, [column]);
      keys = column.keep(keys, accepts);
    };
    for (const facet of FACETS) {
      const wanted = filter[facet];
      if (!wanted?.length) continue;
      keep(this.#columns[facet], (value) =>
        facet === 'date' ? wanted.some((start) => value.startsWith(start)) : wanted.includes(value),
      );
    }
    if (withImages) keep(this.#images, (value) => value === '1');
    return keys;
  }

  /** The keys are in order. */
  count(keys: readonly number[]): Facets {
    this.#read(keys, Object.values(this.#columns));
    return Object.fromEntries(FACETS.map((facet) => [facet, this.#columns[facet].count(keys)])) as Facets;
  }

  #read(keys: readonly number[], columns: readonly Column[]): void {
    for (const column of columns) column.reserve((keys.at(-1) ?? 0) + 1);
    const unread = keys.filter((key) => columns.some(({ codes }) => codes[key] === 0));
    for (let from = 0; from < unread.length; from += KEYS_AT_A_TIME) {
      const lists = ['pages.key', ...columns.map(({ expression }) => expression)].map(
        (each) => `json_group_array(${each})`,
      );
      const read = this.db.prepare<string[]>(
        `SELECT ${lists.join(', ')} FROM json_each(?) CROSS JOIN pages ON pages.key = value`,
      );
      const [[found, ...values]] = read.all(JSON.stringify(unread.slice(from, from + KEYS_AT_A_TIME)));
      const foundKeys = JSON.parse(found) as number[];
      for (const [at, column] of columns.entries())
        (JSON.parse(values[at]) as string[]).forEach((value, row) => column.set(foundKeys[row], value));
    }
  }
}
