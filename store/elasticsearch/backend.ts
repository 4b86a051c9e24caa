import type { estypes } from '@elastic/elasticsearch';
import type { Sighting } from '../../schemas/entities.js';
import type { Forgotten } from '../../schemas/forgotten.js';
import type { ElasticsearchAddress } from '../index-address.js';
import { FACETS } from '../search-index.js';
import type { Cause, Change, Facet, Facets, HostTally, LightRow, Selection, Tally } from '../search-index.js';
import { MAX_FACET_VALUES, type Backend, type Criteria, type Matches, type Ranked } from '../search/backend.js';
import type { Print } from '../search/duplicates.js';
import type { Probe } from '../search/facts.js';
import { lightRowOf, type StoredPage } from '../search/stored.js';
import { countCauses, countChanges, countHosts, countTallies } from './counts.js';
import { namesOf, openClient } from './generations.js';
import { CURSOR } from './mappings.js';
import { allOf, FACET_FIELDS, matchOf, probeOf, RELEVANT, rowsOf, selectionOf, type Query } from './queries.js';
import { Session, type Bucket, type Found } from './session.js';
import { storedOf, textOf, type Source } from './source.js';

const PRINT = ['id', 'url', 'bands', 'canonical', 'date', 'fetchedAt'];
const LIGHT_ROW = [
  ...['id', 'url', 'title', 'label', 'relevance', 'outcome', 'detail', 'fetchedAt', 'position', 'language'],
  ...['probabilities', 'concepts'],
];
/** The server's limits on the values in one query, and on the neighbours that it finds. */
const MAX_TERMS = 65_536;
const MAX_NEIGHBOURS = 10_000;

const FACET_COUNTS = Object.fromEntries(
  FACETS.map((facet) => [facet, { terms: { field: FACET_FIELDS[facet], size: MAX_FACET_VALUES } }]),
);

const lightOf = (source: Source): LightRow => lightRowOf(source, Float32Array.from(source.concepts ?? []));
const rankedIn = ({ hits }: Found<unknown>): Ranked[] =>
  hits.hits.map(({ _source, _score }) => ({ ...storedOf(_source!), score: _score ?? 0 }));
const totalIn = ({ hits }: Found<unknown>): number => (hits.total as estypes.SearchTotalHits).value;

export class ElasticsearchBackend implements Backend {
  private constructor(
    private readonly session: Session,
    private readonly address: ElasticsearchAddress,
  ) {}

  static async open(address: ElasticsearchAddress): Promise<ElasticsearchBackend> {
    const session = new Session(await openClient(address), address);
    await session.refresh().catch((error: Error) => session.close().then(() => Promise.reject(error)));
    return new ElasticsearchBackend(session, address);
  }

  async cursor(): Promise<number> {
    const where = { index: namesOf(this.address).state, id: CURSOR };
    const held = await this.session.ask((client) => client.get<{ cursor: number }>(where, { ignore: [404] }));
    return held._source?.cursor ?? 0;
  }

  async match(criteria: Criteria, size: number, withFacets = false): Promise<Matches> {
    const found = await this.session.search<Record<Facet, { buckets: Bucket[] }>>({
      query: matchOf(criteria),
      size,
      sort: [criteria.phrases.length > 0 ? '_score' : { fetchedAt: 'desc' }, 'id'],
      _source: PRINT,
      track_total_hits: true,
      aggs: withFacets ? FACET_COUNTS : undefined,
    });
    const countsOf = (facet: Facet): Facets[Facet] =>
      found.aggregations![facet].buckets.map(({ key, doc_count }) => ({ value: key, count: doc_count }));
    const facets = withFacets && (Object.fromEntries(FACETS.map((facet) => [facet, countsOf(facet)])) as Facets);
    return { best: rankedIn(found), total: totalIn(found), ...(facets && { facets }) };
  }

  async matching(criteria: Criteria, ids: readonly string[]): Promise<string[]> {
    return (await this.#having('id', ids, matchOf(criteria), ['id'])).map(({ id }) => id);
  }

  async sharing(bands: readonly string[]): Promise<Print[]> {
    return (await this.#having('bands', bands, RELEVANT, PRINT)).map(storedOf);
  }

  async nearest(concepts: Float32Array, limit: number): Promise<Ranked[]> {
    const k = Math.min(limit, MAX_NEIGHBOURS);
    const knn = { field: 'concepts', query_vector: [...concepts], k, num_candidates: k, filter: RELEVANT };
    const found = await this.session.search({ knn, size: k, _source: PRINT });
    // The server's score is (1 + cosine) / 2.
    return rankedIn(found).map((ranked) => ({ ...ranked, score: 2 * ranked.score - 1 }));
  }

  async texts(ids: readonly string[]): Promise<Map<string, string>> {
    return new Map(
      (await this.session.get(ids, ['id', 'text', 'moreText'])).map((source) => [source.id, textOf(source)]),
    );
  }

  async stored(ids: readonly string[]): Promise<StoredPage[]> {
    return (await this.session.get(ids)).map(storedOf);
  }

  async rows(ids: readonly string[]): Promise<LightRow[]> {
    return (await this.session.get(ids, LIGHT_ROW)).map(lightOf);
  }

  async *scan(after?: string): AsyncGenerator<LightRow> {
    await this.session.refresh();
    for await (const sources of this.session.byId(allOf(), LIGHT_ROW, 2000, after)) yield* sources.map(lightOf);
  }

  async *selected(selection: Selection): AsyncGenerator<StoredPage[]> {
    for await (const sources of this.session.snapshot(selectionOf(selection), 200)) yield sources.map(storedOf);
  }

  changes = (since: number): Promise<Record<Change, number>> => countChanges(this.session, since);
  tallies = (): Promise<Tally[]> => countTallies(this.session);
  causes = (limit: number): Promise<Cause[]> => countCauses(this.session, limit);
  hosts = (limit: number): Promise<HostTally[]> => countHosts(this.session, limit);

  async countOf(target: Forgotten): Promise<number> {
    await this.session.refresh();
    return totalIn(await this.session.search({ query: rowsOf(target), size: 0, track_total_hits: true }));
  }

  async countPages(probe: Probe): Promise<number> {
    return totalIn(await this.session.search({ query: probeOf(probe), size: 0, track_total_hits: true }));
  }

  async *sightings(probe: Probe): AsyncGenerator<Sighting[]> {
    for await (const sources of this.session.byId(probeOf(probe), ['id', 'url', 'mentions'], 500))
      yield sources.flatMap(({ url, mentions }) => mentions.map((mention) => ({ ...mention, url })));
  }

  async valuesOf(field: string): Promise<string[]> {
    const { all } = await this.session.aggregate<{ all: { buckets: Bucket[] } }>(allOf(), {
      all: { terms: { field: `facts.${field}`, size: 10_000 } },
    });
    return all.buckets.map(({ key }) => key);
  }

  close(): Promise<void> {
    return this.session.close();
  }

  /** The matches of a query that have any of some values in a field, each once. */
  async #having(field: string, values: readonly string[], query: Query, fields: string[]): Promise<Source[]> {
    const found = new Map<string, Source>();
    for (let from = 0; from < values.length; from += MAX_TERMS) {
      const some = { terms: { [field]: values.slice(from, from + MAX_TERMS) } };
      for await (const sources of this.session.byId(allOf(query, some), fields, 2000))
        for (const source of sources) found.set(source.id, source);
    }
    return [...found.values()];
  }
}
