import { UsageError } from '../schemas/errors.js';
import { didYouMean } from '../schemas/suggest.js';
import type { EntityHit, Facet, Filter, Hit, IndexReader } from '../store/search-index.js';
import { liveGenerationOf, openIndex, reading } from './folder/collection.js';
import { checkLimits } from './settings/limits.js';

interface Asking {
  readonly dir: string;
  readonly limit?: number;
  /** How many of the best to pass over. */
  readonly offset?: number;
}

/** `label`, `site`, `language` and `date` (a year or month) each keep the pages that have one of the values given. */
export interface SearchOptions extends Asking, Partial<Readonly<Record<Facet, string | readonly string[]>>> {
  /** Words, and "phrases" in quotes. */
  readonly query: string;
}

export interface EntitySearchOptions extends Asking {
  readonly type: string;
  /** Words, and conditions such as `publisher:penguin year:>2005`. */
  readonly query: string;
}

function pagingOf({ limit = 10, offset = 0 }: Asking): { limit: number; offset: number } {
  checkLimits({ limit });
  if (Number.isInteger(offset) && offset >= 0 && offset <= 1_000_000) return { limit, offset };
  throw new UsageError(`offset must be a whole number from 0 to 1000000, not ${offset}.`);
}

function hostIn(site: string): string {
  const url = site.includes('://') ? site : `http://${site}`;
  if (!URL.canParse(url)) throw new UsageError(`"${site}" is no site. Give a host name, such as example.org.`);
  return new URL(url).hostname;
}

function filterOf({ label = [], site = [], language = [], date = [] }: SearchOptions): Filter {
  return {
    label: [label].flat(),
    site: [site].flat().map(hostIn),
    language: [language].flat().map((code) => code.toLowerCase().replace(/[-_].*/, '')),
    date: [date].flat(),
  };
}

/** A label may have no page yet, so only one that looks misspelt is refused. */
async function checkLabels(labels: readonly string[], dir: string, index: IndexReader): Promise<void> {
  const held = (await index.tallies()).flatMap(({ label }) => label ?? []);
  const known = [...liveGenerationOf(dir).focus.labels, ...held];
  for (const label of labels) {
    const suggestion = known.includes(label) ? '' : didYouMean(label, known);
    if (suggestion) throw new UsageError(`No page has the label "${label}".${suggestion}`);
  }
}

/** Searches a crawl's relevant pages, the best first. The crawl may be running. */
export async function search(options: SearchOptions): Promise<Hit[]> {
  const request = { query: options.query, filter: filterOf(options), ...pagingOf(options) };
  return reading(openIndex(options.dir), async (index) => {
    const { hits, total } = await index.find(request);
    if (total === 0 && request.filter.label?.length) await checkLabels(request.filter.label, options.dir, index);
    return [...hits];
  });
}

/** Searches the entities of one type, each merged from all the pages that mention it. */
export async function searchEntities(options: EntitySearchOptions): Promise<EntityHit[]> {
  const request = { type: options.type, query: options.query, ...pagingOf(options) };
  return reading(openIndex(options.dir), async (index) => [...(await index.findEntities(request)).hits]);
}
