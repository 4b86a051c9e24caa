import type { estypes } from '@elastic/elasticsearch';

export const FORMAT_VERSION = 1;

const keyword = { type: 'keyword' } as const;
const time = { type: 'date', format: 'epoch_millis' } as const;
const kept = { type: 'keyword', index: false, doc_values: false } as const;
const keptObject = { type: 'object', enabled: false } as const;
const terms = { type: 'text', analyzer: 'whitespace' } as const;

const factsIn = (path: string, mapping: estypes.MappingProperty): Record<string, estypes.MappingDynamicTemplate> => ({
  [path]: { path_match: `facts.${path}`, match_mapping_type: ['string', 'long', 'double'], mapping },
});

/**
 * Dowser searches the terms that it makes itself, so that a query matches the same pages on either index. `title`,
 * `text` and `chinese` are analysed by the server, for other programs.
 */
export const PAGES: estypes.MappingTypeMapping = {
  dynamic: 'strict',
  date_detection: false,
  _source: { excludes: ['titleTerms', 'textTerms', 'chinese', 'facts'] },
  dynamic_templates: [factsIn('number.*', { type: 'double' }), factsIn('date.*', time), factsIn('*', keyword)],
  properties: {
    id: keyword,
    url: { ...keyword, ignore_above: 8000 },
    host: keyword,
    outcome: keyword,
    detail: keyword,
    fetchedAt: time,
    position: { type: 'long', index: false },
    firstSeenAt: time,
    changedAt: time,
    wasRelevant: { type: 'boolean' },
    label: keyword,
    relevance: { type: 'double' },
    probabilities: keptObject,
    language: keyword,
    date: { type: 'date', format: 'strict_date', ignore_malformed: true },
    month: keyword,
    title: { type: 'text', analyzer: 'english' },
    text: { type: 'text', analyzer: 'english' },
    moreText: kept,
    chinese: { type: 'text', analyzer: 'cjk' },
    titleTerms: terms,
    textTerms: terms,
    aside: kept,
    keywords: { ...keyword, ignore_above: 256 },
    hasImages: { type: 'boolean' },
    canonical: kept,
    contentHash: keyword,
    textHash: kept,
    bands: { ...keyword, doc_values: false },
    // A graph of neighbours would cost each write more than all the other fields do.
    concepts: { type: 'dense_vector', similarity: 'cosine', index_options: { type: 'flat' } },
    details: kept,
    mentions: keptObject,
    facts: { type: 'object', dynamic: true },
  },
};

/** The cursor and the marks of what was removed are kept apart, so that the pages' index has one document a URL. */
export const STATE: estypes.MappingTypeMapping = { enabled: false };
export const CURSOR = 'cursor';
export const FORGOTTEN = 'forgotten';

export const settingsFor = (shards: number): estypes.IndicesIndexSettings => ({
  number_of_shards: shards,
  auto_expand_replicas: '0-1',
  // If it is not given, an index that nobody searches is not refreshed, and the first search must wait for that.
  refresh_interval: '1s',
  max_result_window: 10_000_000,
});
