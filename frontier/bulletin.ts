/** What a crawl's frontiers, and its one `analyse`, tell each other by way of the shelf. */
import { deserialize, serialize } from 'node:v8';
import { DowserError } from '../schemas/errors.js';
import type { Shelf } from '../store/shelf.js';
import type { SavedAnalysis } from './analyse.js';
import type { ScopeRules } from './scope.js';
import type { StrategyOptions } from './strategies/catalogue.js';
import type { Advice } from './strategies/strategy.js';

/** The settings that a crawl remembers. */
export interface Bearings {
  readonly rules: ScopeRules;
  readonly strategy: StrategyOptions;
}

/** What the meta-search has asked, and been given. */
export interface Searched {
  readonly queries: readonly string[];
  readonly urls: readonly string[];
}

interface Notices {
  bearings: Bearings;
  searched: Searched;
  advice: Advice;
  analysis: SavedAnalysis;
  'seed-hosts': readonly string[];
}

const KIND = 'frontier';
/** A document a host, since any frontier may add one. */
const MOVED = 'moved-seed';
const VERSION = 1;

export class Bulletin {
  readonly #stamps = new Map<string, string | undefined>();

  constructor(private readonly shelf: Shelf) {}

  read<Name extends keyof Notices>(name: Name): Notices[Name] | undefined {
    this.#stamps.set(name, this.shelf.stamp(KIND, name));
    const stored = this.shelf.get(KIND, name);
    if (!stored) return undefined;
    const { version, notice } = deserialize(stored) as { version: number; notice: Notices[Name] };
    if (version > VERSION)
      throw new DowserError(`The crawl's ${name} was written by a newer Dowser. Upgrade to open it.`);
    return notice;
  }

  /** A notice, if it has changed since it was last read. */
  news<Name extends keyof Notices>(name: Name): Notices[Name] | undefined {
    return this.shelf.stamp(KIND, name) === this.#stamps.get(name) ? undefined : this.read(name);
  }

  post<Name extends keyof Notices>(name: Name, notice: Notices[Name]): Promise<void> {
    return this.shelf.put(KIND, name, serialize({ version: VERSION, notice }));
  }

  /** The hosts that seeds have redirected to. */
  get movedSeeds(): string[] {
    return this.shelf.names(MOVED);
  }

  postMovedSeed(host: string): Promise<void> {
    return this.shelf.put(MOVED, host, host);
  }

  /** Lets every frontier know the seeds' hosts, which decide what is on the same site. */
  async postSeedHosts(hosts: Iterable<string>): Promise<void> {
    const known = this.read('seed-hosts') ?? [];
    const all = [...new Set([...known, ...hosts])];
    if (all.length > known.length) await this.post('seed-hosts', all);
  }
}
