/**
 * Which pages have each band of a fingerprint. Bands are random, so in a B-tree each would dirty a page of its own, and
 * in FTS5 they cost a third as much as the text. So each commit appends its bands as a run, a hash table cut into
 * chunks, and runs of like size are merged. A look-up reads one chunk of each run.
 */
import { BAND_LENGTH, bandsOf } from '../../page/fingerprint.js';
import type { Sqlite } from '../sqlite.js';

/** A run has the pages from its first key to the next run's. Its chunks part the bands by their first `bits`. */
type Run = [first: number, bits: number, size: number];
/** A band's number and a page's key, again and again. */
type Entries = Uint32Array;

/** A chunk's id is its run's first key and its least band, 32 bits each. libsql binds floats, so `| 0` keeps sums exact. */
export const BAND_TABLES = `
  CREATE TABLE band_runs (first INTEGER PRIMARY KEY, bits INTEGER NOT NULL, size INTEGER NOT NULL);
  CREATE TABLE band_chunks (id INTEGER PRIMARY KEY, entries BLOB NOT NULL)`;

const ALL_BANDS = 2 ** 32;
const ENTRIES_A_CHUNK = 256;
const ENTRIES_AT_A_TIME = 2 ** 19;
/** A run is merged with those after it once they are so many times as large. */
const GROWTH = 3;

/** The first 32 bits of the band at a place in a fingerprint. Bands that agree in these are told apart later. */
function numberAt(text: string, start: number): number {
  let number = 0;
  for (let at = start; at < start + 7; at++) {
    const code = text.charCodeAt(at);
    number = (number << 5) | (code - (code < 0x61 ? 0x30 : 0x57));
  }
  return number >>> 0;
}

const bitsFor = (size: number, each: number): number => Math.max(0, Math.ceil(Math.log2(size / each)));
const sizeOf = (runs: readonly Run[]): number => runs.reduce((sum, [, , size]) => sum + size, 0);
const entriesIn = (chunks: readonly Uint8Array[]): Entries =>
  new Uint32Array(new Uint8Array(Buffer.concat(chunks)).buffer);

export class BandIndex {
  #pending: number[] = [];

  constructor(private readonly db: Sqlite) {}

  /** Keys must rise. Those of pages that are dropped stay until their run is merged, and lead to no row. */
  add(key: number, fingerprint: string): void {
    for (let at = 0; at < fingerprint.length; at += BAND_LENGTH + 1)
      this.#pending.push(numberAt(fingerprint, at) | 0, key);
  }

  flush(): void {
    if (this.#pending.length === 0) return;
    const entries = new Uint32Array(this.#pending);
    this.#pending = [];
    const run: Run = [entries[1], bitsFor(entries.length / 2, ENTRIES_A_CHUNK), entries.length / 2];
    this.#save(run, entries, 0, ALL_BANDS);
    this.db.prepare('INSERT INTO band_runs VALUES (?, ?, ?)').run(...run);
    const runs = this.#runs();
    const outgrown = runs.findIndex(([, , size], at) => sizeOf(runs.slice(at + 1)) >= GROWTH * size);
    if (outgrown >= 0) this.merge(runs.slice(outgrown));
  }

  /** Makes one run of the last few, without the pages that have left the search. */
  merge(runs = this.#runs()): void {
    if (runs.length === 0) return;
    const [[first]] = runs;
    const listed = this.db.prepare<[string]>('SELECT json_group_array(id) FROM terms_docsize WHERE id >= ?');
    const keys = JSON.parse(listed.all(first)[0][0]) as number[];
    const isListed = new Uint8Array((keys.at(-1) ?? first) - first + 1);
    for (const key of keys) isListed[key - first] = 1;

    const merged: Run = [first, bitsFor(sizeOf(runs), ENTRIES_A_CHUNK), 0];
    const drop = this.db.prepare(
      'DELETE FROM band_chunks WHERE id >= (?1 << 32) + (?2 | 0) AND id < (?1 << 32) + (?3 | 0)',
    );
    for (const [entries, from, to] of this.#slices(runs, (key) => isListed[key - first] === 1)) {
      drop.run(first, from, to);
      this.#save(merged, entries, from, to);
      merged[2] += entries.length / 2;
    }
    this.db.exec(
      `DELETE FROM band_chunks WHERE id >= (${first} + 1) << 32; DELETE FROM band_runs WHERE first >= ${first}`,
    );
    this.db.prepare('INSERT INTO band_runs VALUES (?, ?, ?)').run(...merged);
  }

  /** The keys of the pages that have any of some bands, and perhaps a few more. */
  holders(bands: readonly string[]): number[] {
    const wanted = new Set(bands.map((band) => numberAt(band, 0) | 0));
    const sought = [...wanted].map((number) => [
      number >>> 0,
      Buffer.from(Uint32Array.of(number).buffer).toString('hex'),
    ]);
    const chunks = this.db.prepare<[Buffer]>(`
      WITH sought AS MATERIALIZED (SELECT value ->> 0 AS band, unhex(value ->> 1) AS bytes FROM json_each(?))
      SELECT entries FROM band_chunks WHERE id IN (
        SELECT id FROM band_runs CROSS JOIN sought CROSS JOIN band_chunks
        WHERE id = (first << 32) + (band >> (32 - bits) << (32 - bits)) AND instr(entries, bytes))`);
    const entries = entriesIn(chunks.all(JSON.stringify(sought)).flat());
    const keys = new Set<number>();
    for (let at = 0; at < entries.length; at += 2) if (wanted.has(entries[at] | 0)) keys.add(entries[at + 1]);
    return [...keys];
  }

  /** A test that is false of most pages that share no band. One pass costs a fraction of looking up each page's. */
  sharers(): (fingerprint: string) => boolean {
    const shared = new Set<number>();
    for (const [entries] of this.#slices(this.#runs(), () => true)) {
      const bands = new Uint32Array(entries.length / 2);
      for (let at = 0; at < bands.length; at++) bands[at] = entries[2 * at];
      bands.sort();
      for (let at = 1; at < bands.length; at++) if (bands[at] === bands[at - 1]) shared.add(bands[at] | 0);
    }
    return (fingerprint) => bandsOf(fingerprint).some((band) => shared.has(numberAt(band, 0) | 0));
  }

  #runs(): Run[] {
    return this.db.prepare<Run>('SELECT first, bits, size FROM band_runs ORDER BY first').all();
  }

  /** The entries of some runs, a range of bands at a time. No range is narrower than a chunk of the first run. */
  *#slices(runs: readonly Run[], keeps: (key: number) => boolean): Generator<[Entries, from: number, to: number]> {
    const read = this.db.prepare<[Buffer]>(
      'SELECT entries FROM band_chunks WHERE id >= (?1 << 32) + (?2 >> ?4 << ?4) AND id < (?1 << 32) + (?3 | 0)',
    );
    const width = ALL_BANDS / 2 ** Math.min(bitsFor(sizeOf(runs), ENTRIES_AT_A_TIME), runs[0]?.[1] ?? 0);
    for (let from = 0, to = width; from < ALL_BANDS; from = to, to += width) {
      const entries = entriesIn(runs.flatMap(([first, bits]) => read.all(first, from, to, 32 - bits).flat()));
      let kept = 0;
      for (let at = 0; at < entries.length; at += 2) {
        if (entries[at] < from || entries[at] >= to || !keeps(entries[at + 1])) continue;
        entries[kept++] = entries[at];
        entries[kept++] = entries[at + 1];
      }
      yield [entries.subarray(0, kept), from, to];
    }
  }

  /** Sorts the entries of a range into their chunks, by counting. */
  #save([first, bits]: Run, entries: Entries, from: number, to: number): void {
    const width = ALL_BANDS / 2 ** bits;
    const chunkOf = (at: number): number => Math.floor((entries[at] - from) / width);
    const ends = new Uint32Array((to - from) / width + 1);
    for (let at = 0; at < entries.length; at += 2) ends[chunkOf(at) + 1] += 2;
    for (let chunk = 1; chunk < ends.length; chunk++) ends[chunk] += ends[chunk - 1];
    const sorted = new Uint32Array(entries.length);
    for (let at = 0; at < entries.length; at += 2) {
      const end = (ends[chunkOf(at)] += 2);
      sorted[end - 2] = entries[at];
      sorted[end - 1] = entries[at + 1];
    }
    const insert = this.db.prepare('INSERT INTO band_chunks VALUES ((? << 32) + (? | 0), ?)');
    for (let chunk = 0, start = 0; start < sorted.length; start = ends[chunk++]) {
      if (ends[chunk] > start)
        insert.run(first, from + chunk * width, Buffer.from(sorted.buffer, 4 * start, 4 * (ends[chunk] - start)));
    }
  }
}
