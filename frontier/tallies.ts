import { NO_HOST, type Notes } from '../store/notes.js';

/** What has come from a host, or from them all. */
export interface Yield {
  fetched: number;
  scored: number;
  relevant: number;
  /** Of the responses' bodies, as they were sent. */
  bytes: number;
}

export interface Tally extends Yield {
  /** The user gave a seed on it. */
  seed: boolean;
  forgotten?: boolean;
}

const MEASURES = ['fetched', 'scored', 'relevant', 'bytes'] as const;
const MOST_HELD = 200_000;

const nothing = (): Yield => ({ fetched: 0, scored: 0, relevant: 0, bytes: 0 });

/** Each host's tally, kept in its notes and written behind. */
export class Tallies {
  readonly totals: Yield;
  readonly #held = new Map<string, Tally>();
  readonly #unwritten = new Set<string>();

  constructor(private readonly notes: Notes) {
    const stored = notes.get<Yield>(NO_HOST, 'totals');
    this.totals = stored ?? nothing();
    if (stored) return;
    for (const [, , tally] of notes.all<Tally>('tally')) for (const name of MEASURES) this.totals[name] += tally[name];
  }

  of(host: string): Readonly<Tally> {
    let tally = this.#held.get(host);
    if (tally) return tally;
    if (this.#held.size >= MOST_HELD) {
      this.flush();
      this.#held.clear();
    }
    this.#held.set(host, (tally = this.notes.get<Tally>(host, 'tally') ?? { seed: false, ...nothing() }));
    return tally;
  }

  *seedHosts(): Generator<string> {
    this.flush();
    for (const [host, , { seed }] of this.notes.all<Tally>('tally')) if (seed) yield host;
  }

  add(host: string, measure: keyof Yield, amount: number): void {
    if (amount === 0) return;
    this.#changing(host)[measure] += amount;
    this.totals[measure] += amount;
  }

  markSeed(host: string): void {
    if (!this.of(host).seed) this.#changing(host).seed = true;
  }

  forget(host: string): void {
    for (const measure of MEASURES) this.add(host, measure, -this.of(host)[measure]);
    Object.assign(this.#changing(host), { seed: false, forgotten: true });
  }

  flush(): void {
    for (const host of this.#unwritten) this.notes.set(host, 'tally', '', this.#held.get(host));
    this.#unwritten.clear();
    this.notes.set(NO_HOST, 'totals', '', this.totals);
  }

  #changing(host: string): Tally {
    const tally = this.of(host);
    this.#unwritten.add(host);
    return tally;
  }
}
