import type { Evidence } from './evidence.js';

const MAX_PAGES = 200;
const MAX_PAGES_A_SITE = 24;
const MAX_KNOWN_PAGES = 100;
/** Beyond this, more attributes do not make a page a better example. */
const ENOUGH_ATTRIBUTES = 3;

function promiseOf({ findings }: Evidence): number {
  return Math.min(
    ENOUGH_ATTRIBUTES,
    new Set(findings.filter(({ confidence }) => confidence >= 0.5).map(({ attribute }) => attribute)).size,
  );
}

/** Pages to learn from, in bounded memory: those of known entities, and the most promising of as many sites as can be. */
export class Sample {
  readonly #known = new Map<string, Evidence[]>();
  readonly #others = new Map<string, Evidence[]>();

  get pages(): Evidence[] {
    return [...this.#known.values(), ...this.#others.values()].flat();
  }

  add(page: Evidence): void {
    const [sites, most] = page.known.length > 0 ? [this.#known, MAX_KNOWN_PAGES] : [this.#others, MAX_PAGES];
    const { site } = page.survey;
    const own = [...(sites.get(site) ?? []), page].sort((a, b) => promiseOf(b) - promiseOf(a));
    sites.set(site, own.slice(0, MAX_PAGES_A_SITE));
    if ([...sites.values()].flat().length <= most) return;
    const [[largest, pages]] = [...sites]
      .reverse()
      .sort(([, a], [, b]) => b.length - a.length || promiseOf(a.at(-1)!) - promiseOf(b.at(-1)!));
    pages.pop();
    if (pages.length === 0) sites.delete(largest);
  }
}
