import type { Hit } from '../store/search-index.js';
import { openIndex, reading } from './collection.js';
import { checkLimits } from './limits.js';

export interface SearchOptions {
  readonly dir: string;
  /** Words, and "phrases" in quotes. */
  readonly query: string;
  readonly limit?: number;
}

/** Searches a crawl's relevant pages, the best first. The crawl may be running. */
export async function search({ dir, query, limit = 10 }: SearchOptions): Promise<Hit[]> {
  checkLimits({ limit });
  return reading(openIndex(dir), (index) => index.search(query, limit) as Promise<Hit[]>);
}
