import { entryOf } from '../../schemas/remembered.js';
import { hashOf, spread, type Part } from './part.js';
import type { Region } from './regions.js';

const MAX_REMEMBERED = 20_000;
const MIN_PAGES = 3;

/** Finds the regions that say the same on several of a site's pages, as its menus do. */
export class Fixtures {
  /** For each region, the lengths of pages that had it, by their titles. */
  readonly #pages = new Map<number, Map<number, number>>();

  note(site: string, region: Region, title: string, { length }: Part): void {
    if (this.#pages.size >= MAX_REMEMBERED) this.#pages.clear();
    const pages = entryOf(this.#pages, keyOf(site, region), () => new Map());
    const isOther = [...pages.values()].every((other) => Math.abs(other - length) > 100);
    if (pages.size < MIN_PAGES && isOther) pages.set(hashOf(title), length);
  }

  has(site: string, region: Region): boolean {
    return this.#pages.get(keyOf(site, region))?.size === MIN_PAGES;
  }
}

const keyOf = (site: string, { path, records }: Region): number =>
  spread(records, 16).reduce(
    (hash, { text, length }) => hashOf(text, hash + length),
    hashOf(`${site} ${path} ${records.length}`),
  );
