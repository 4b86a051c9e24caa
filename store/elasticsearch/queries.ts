/** Dowser's questions in Elasticsearch's query language. What a user typed reaches it only as terms and values. */
import type { estypes } from '@elastic/elasticsearch';
import type { Phrase } from '../../page/query.js';
import { spellPhrase } from '../../page/terms.js';
import { TERM_BYTES } from '../../page/words.js';
import type { Forgotten } from '../../schemas/forgotten.js';
import { requestId } from '../../web/url.js';
import { FACETS, type Selection } from '../search-index.js';
import { TITLE_WEIGHT, type Criteria } from '../search/backend.js';
import type { Probe } from '../search/facts.js';

export type Query = estypes.QueryDslQueryContainer;

export const FACET_FIELDS = { label: 'label', site: 'host', language: 'language', date: 'month' } as const;
export const RELEVANT: Query = { term: { outcome: 'relevant' } };

export const allOf = (...filter: Query[]): Query => ({ bool: { filter } });
const anyOf = (should: Query[]): Query => ({ bool: { should, minimum_should_match: 1 } });

/** `combined_fields` weighs the title's words before BM25 saturates them, as FTS5 does, but takes no phrases. */
function clauseOf({ inTitle, inText }: Phrase): Query {
  if (inTitle.length === TERM_BYTES && inText)
    return { combined_fields: { query: spellPhrase(inText), fields: [`titleTerms^${TITLE_WEIGHT}`, 'textTerms'] } };
  const title = { match_phrase: { titleTerms: spellPhrase(inTitle) } };
  return inText ? anyOf([title, { match_phrase: { textTerms: spellPhrase(inText) } }]) : title;
}

export function matchOf({ phrases, any, filter, withImages }: Criteria): Query {
  const narrowing = FACETS.filter((facet) => filter[facet]?.length).map((facet) =>
    facet === 'date'
      ? anyOf(filter.date!.map((month) => ({ prefix: { month } })))
      : { terms: { [FACET_FIELDS[facet]]: [...filter[facet]!] } },
  );
  if (withImages) narrowing.push({ term: { hasImages: true } });
  const clauses = phrases.map(clauseOf);
  return { bool: { must: any ? anyOf(clauses) : clauses, filter: [RELEVANT, ...narrowing] } };
}

export function selectionOf({ all, since }: Selection): Query {
  if (since === undefined) return all ? allOf() : RELEVANT;
  return allOf({ range: { changedAt: { gte: since } } }, ...(all ? [] : [{ term: { wasRelevant: true } }]));
}

export const rowsOf = (target: Forgotten): Query => ({
  term: 'url' in target ? { id: requestId(target.url) } : { host: target.host },
});

export function probeOf(probe: Probe): Query {
  const field = `facts.${probe.field}`;
  if ('any' in probe) return { terms: { [field]: [...probe.any] } };
  if ('all' in probe) return allOf(...probe.all.map((value) => ({ term: { [field]: value } })));
  const bound = (value: number): number | undefined => (Number.isFinite(value) ? value : undefined);
  return { range: { [field]: { gte: bound(probe.from), lt: bound(probe.to) } } };
}
