/**
 * The account that is kept of one search form. Every request that it causes costs one credit, and every relevant page
 * that it is the first to find earns some. A query is paged, and a form asked, for as long as it has credit.
 */
import type { SearchForm } from '../../schemas/form.js';
import { queriesFor, type Query } from './queries.js';

const env = (n: string, d: number): number => Number(process.env[n] ?? d);
const EARNED = env('EARN', 7);
const QUERY_CREDIT = { first: env('QF', 10), most: env('QM', 40) };
const FORM_CREDIT = { first: 80, most: env('FM', 150) };
/** A kind of query is given up after this many in a row have found nothing. */
const PATIENCE = env('PAT', 8);
const MAX_QUERIES = 300;
const MAX_PAGES = 500;
const MAX_FAILURES = 3;
const WORDS_KEPT = 300;

/** Plain data, kept as a note on the form's host. */
export interface Probe {
  readonly form: SearchForm;
  /** The page that holds the form, and the keys of its links: on a page of results, those are the site's menus. */
  readonly from: string;
  readonly depth: number;
  readonly menus: readonly number[];
  credit: number;
  /** The queries made, as JSON, and for each kind how many in a row found nothing. */
  readonly tried: string[];
  readonly dry: number[];
  /** The results pages in a row that failed. */
  failures: number;
  /** Each keyword of the relevant results, and how many had it. */
  words: [word: string, pages: number][];
  search?: Search;
}

/** The query in hand. */
export interface Search {
  readonly kind: number;
  credit: number;
  pages: number;
  /** Of its results that have been judged, by this query or earlier. */
  judged: number;
  relevant: number;
  /** The relevant ones that were new. */
  found: number;
  /** What must be heard of before the next step: a page of results, or the results on it. */
  awaited: string[];
  next: string;
  /** A key of the last page's results, by which a site that ignores its page number is known. */
  lastResults: number;
}

export const startProbe = (place: Pick<Probe, 'form' | 'from' | 'depth' | 'menus'>): Probe => ({
  ...place,
  credit: FORM_CREDIT.first,
  tried: [],
  dry: [],
  failures: 0,
  words: [],
});

export function learnWords(probe: Probe, keywords: readonly string[], weight = 1): void {
  const counts = new Map(probe.words);
  for (const word of keywords) counts.set(word, (counts.get(word) ?? 0) + weight);
  probe.words = [...counts].sort(([, a], [, b]) => b - a).slice(0, WORDS_KEPT);
}

/** Counts a request. `found` is 1 if it gave a relevant page, or the chance of that where there is no telling. */
export function charge(probe: Probe, search: Search, found = 0): void {
  search.found += found;
  search.credit = Math.min(QUERY_CREDIT.most, search.credit - 1 + EARNED * found);
  probe.credit = Math.min(FORM_CREDIT.most, probe.credit - 1 + EARNED * found);
}

/** The site has refused, and is asked no more. */
export function giveUp(probe: Probe): void {
  probe.credit = 0;
  probe.search = undefined;
}

/** The chance that the query's next result is relevant, by the rule of succession. */
export const precisionOf = ({ relevant, judged }: Search): number =>
  Number(((relevant + 1) / (judged + 2)).toPrecision(3));

export const mayTurnPage = ({ next, credit, pages }: Search): boolean => next !== '' && credit > 0 && pages < MAX_PAGES;

/** Ends the query in hand and starts another, unless the form is spent. */
export function nextQuery(probe: Probe, topic: readonly string[]): Query | undefined {
  const { form, search, tried, dry } = probe;
  if (search) dry[search.kind] = search.found > 0 ? 0 : (dry[search.kind] ?? 0) + 1;
  probe.search = undefined;
  if (probe.credit <= 0 || probe.failures >= MAX_FAILURES || tried.length >= MAX_QUERIES) return undefined;

  const made = new Set(tried);
  const learned = probe.words.map(([word]) => word);
  for (const [kind, queries] of queriesFor(form, topic, learned).entries()) {
    // Options are the only way into a form without a box, and any of them may be the one.
    if (form.box && (dry[kind] ?? 0) >= PATIENCE) continue;
    const query = queries.find((query) => !made.has(JSON.stringify(query)));
    if (!query) continue;
    tried.push(JSON.stringify(query));
    probe.search = {
      kind,
      credit: QUERY_CREDIT.first,
      pages: 0,
      judged: 0,
      relevant: 0,
      found: 0,
      awaited: [],
      next: '',
      lastResults: 0,
    };
    return query;
  }
  return undefined;
}
