import { queriesFrom, type Found } from '../frontier/meta-search/queries.js';
import { readSubject } from '../frontier/strategies/catalogue.js';
import { DowserError, UsageError } from '../schemas/errors.js';
import { checkFetching, type FetchOptions } from './settings/fetch-options.js';
import { checkLimits } from './settings/limits.js';
import { askEngines, QUERIES_A_ROUND } from './crawl/meta-search.js';
import { withSubject } from './settings/subject.js';
import type { TopicOptions } from './settings/topic.js';

export interface SeedOptions extends TopicOptions, FetchOptions {
  /** A crawl whose topic is taken, if no other is given. */
  readonly dir?: string;
  /** Asked in place of those that are made from the topic. */
  readonly query?: string | readonly string[];
  /** The most pages to give: 50 unless given. */
  readonly limit?: number;
}

/** Asks search engines for pages on a topic, and gives their fused results, the best first. It fetches none of them. */
export async function findSeeds(options: SeedOptions): Promise<Found[]> {
  const { limit = 50, engine = [], query = [], dir } = options;
  if (engine.length === 0) throw new UsageError('Name a search engine with --engine. Nothing is sent to any other.');
  checkLimits(options);
  await checkFetching(options);
  const queries =
    query.length > 0
      ? [query].flat()
      : queriesFrom((await withSubject(options, dir, readSubject)).terms).slice(0, QUERIES_A_ROUND);
  if (queries.length === 0)
    throw new UsageError("This model does not know its topic's words. Train it again, or give --query.");
  const found = await askEngines(queries, options);
  if (found.length === 0)
    throw new DowserError(`No engine gave a result for ${queries.map((text) => `"${text}"`).join(', ')}.`);
  return found.slice(0, limit);
}
