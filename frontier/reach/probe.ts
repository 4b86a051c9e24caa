/**
 * What is known of one search form. Each query, and each kind of query, has a yield: the new relevant pages that its
 * recent requests found. The next request goes where the yield is highest, and there is none once all are low.
 */
import type { SearchForm } from '../../schemas/form.js';
import { queriesFor, type Query } from './queries.js';

/** Finds a request, below which a form is left alone. */
const LEAST_YIELD = 0.05;
/** What is believed before the first request, and how much of the past each request leaves. */
const OF_A_QUERY: Yield = { found: 0.5, requests: 2, memory: 0.97 };
const OF_A_KIND: Yield = { found: 2, requests: 15, memory: 0.98 };
const MAX_QUERIES = 300;
const MAX_PAGES = 500;
const MAX_FAILURES = 3;
const SEARCHES_KEPT = 20;
const WORDS_KEPT = 200;
/** The words of the latest finds count most: they lead to the part of the topic that is least known. */
const WORD_MEMORY = 0.9;

interface Yield {
  found: number;
  requests: number;
  readonly memory: number;
}

/** A query that has been made. */
interface Search extends Yield {
  readonly kind: number;
  pages: number;
  next: string;
  /** A key of the last page's results, by which a site that ignores its page number is known. */
  lastResults: number;
}

/** Plain data, kept as a note on the form's host. */
export interface Probe {
  readonly form: SearchForm;
  /** The page that holds the form, and the keys of its links: on a page of results, those are the site's menus. */
  readonly from: string;
  readonly depth: number;
  readonly menus: readonly number[];
  /** The queries made, as JSON. */
  readonly tried: string[];
  /** The yield of the first pages of each kind of query. */
  readonly kinds: (Yield | null)[];
  /** The query in hand, and then those that have more pages. */
  searches: Search[];
  /** What must be heard of before the next step: a page of results, or the results on it. */
  awaited: string[];
  /** How many pages of results in a row have failed. */
  failures: number;
  /** The keywords of the relevant results, the weightiest first. */
  words: [word: string, weight: number][];
}

export const startProbe = (place: Pick<Probe, 'form' | 'from' | 'depth' | 'menus'>): Probe => ({
  ...place,
  tried: [],
  kinds: [],
  searches: [],
  awaited: [],
  failures: 0,
  words: [],
});

export const rateOf = ({ found, requests }: Yield): number => Number((found / requests).toPrecision(3));

/** A page's first keywords are its own subject, and the later ones are often common words. */
export function learnWords(probe: Probe, keywords: readonly string[], weight = 1): void {
  if (keywords.length === 0) return;
  const weights = new Map(probe.words.map(([word, earlier]) => [word, earlier * WORD_MEMORY]));
  keywords.forEach((word, rank) => weights.set(word, (weights.get(word) ?? 0) + weight / (rank + 1)));
  probe.words = [...weights].sort(([, a], [, b]) => b - a).slice(0, WORDS_KEPT);
}

/** Counts a request of the query in hand. `found` is the chance that it gave a new relevant page. */
export function charge({ searches: [search], kinds }: Probe, found = 0): void {
  for (const account of search.pages > 1 ? [search] : [search, kinds[search.kind]!]) {
    account.found = account.found * account.memory + found;
    account.requests = account.requests * account.memory + 1;
  }
}

/** The site has refused, and is asked no more. */
export const giveUp = (probe: Probe): void => void (probe.failures = MAX_FAILURES);

/** Puts a query in hand, and gives it if it is new, or else the address of its next page. Nothing, if the form is spent. */
export function nextStep(probe: Probe, topic: readonly string[]): Query | string | undefined {
  const { form, tried, kinds } = probe;
  if (probe.failures >= MAX_FAILURES) return undefined;
  probe.searches = probe.searches
    .filter((search) => search.next && search.pages < MAX_PAGES && rateOf(search) >= LEAST_YIELD)
    .sort((a, b) => rateOf(b) - rateOf(a))
    .slice(0, SEARCHES_KEPT);

  const made = new Set(tried);
  const untried = (query: Query): boolean => tried.length < MAX_QUERIES && !made.has(JSON.stringify(query));
  const [best] = queriesFor(
    form,
    topic,
    probe.words.map(([word]) => word),
  )
    .map((queries, kind) => ({ kind, query: queries.find(untried), rate: rateOf(kinds[kind] ?? OF_A_KIND) }))
    // Options are the only way into a form without a box, and any of them may be the one.
    .filter(({ query, rate }) => query && (rate >= LEAST_YIELD || !form.box))
    .sort((a, b) => b.rate - a.rate);
  const [paused] = probe.searches;
  if (paused && (!best || rateOf(paused) >= best.rate)) return paused.next;
  if (!best) return undefined;

  tried.push(JSON.stringify(best.query));
  kinds[best.kind] ??= { ...OF_A_KIND };
  probe.searches.unshift({ ...OF_A_QUERY, kind: best.kind, pages: 0, next: '', lastResults: 0 });
  return best.query;
}
