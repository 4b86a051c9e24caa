import type { Client, estypes } from '@elastic/elasticsearch';
import type { ElasticsearchAddress } from '../index-address.js';
import { explained, statusOf } from './connection.js';
import { namesOf } from './generations.js';
import type { Query } from './queries.js';
import type { Source } from './source.js';

export interface Bucket {
  readonly key: string;
  readonly doc_count: number;
}

export type Found<Aggregations> = estypes.SearchResponse<Source, Aggregations>;

/** How long a snapshot is kept between two requests. Whoever reads an export may be slow. */
const KEEP_ALIVE = '1h';

/** The kinds of request that reading a generation's pages takes. Their errors are explained. */
export class Session {
  readonly #index: string;

  constructor(
    private readonly client: Client,
    private readonly address: ElasticsearchAddress,
  ) {
    this.#index = namesOf(address).pages;
  }

  async ask<T>(request: (client: Client) => Promise<T>): Promise<T> {
    try {
      return await request(this.client);
    } catch (error) {
      throw explained(this.address.url, error);
    }
  }

  /** Makes all that has been written visible. A login that may only read sees it within a second all the same. */
  refresh(): Promise<unknown> {
    return this.ask((client) =>
      client.indices
        .refresh({ index: this.#index })
        .catch((error: Error) => statusOf(error) === 403 || Promise.reject(error)),
    );
  }

  search<Aggregations = never>(request: estypes.SearchRequest): Promise<Found<Aggregations>> {
    const where = request.pit ? {} : { index: this.#index };
    return this.ask((client) =>
      client.search({ ...where, allow_partial_search_results: false, track_total_hits: false, ...request }),
    );
  }

  /** Over the documents as they are now. */
  async aggregate<Aggregations>(query: Query, aggs: estypes.SearchRequest['aggs']): Promise<Aggregations> {
    await this.refresh();
    return (await this.search<Aggregations>({ query, aggs, size: 0 })).aggregations!;
  }

  /** Documents by id, as they are now, in the order given. With no `fields`, whole. */
  async get(ids: readonly string[], fields?: string[]): Promise<Source[]> {
    if (ids.length === 0) return [];
    const request = { index: this.#index, ids: [...ids], _source_includes: fields };
    const { docs } = await this.ask((client) => client.mget<Source>(request));
    // A search tells why a shard does not answer.
    if (docs.some((doc) => 'error' in doc)) return await this.#first({ ids: { values: [...ids] } }, fields, ids.length);
    return docs.flatMap((doc) => (doc as estypes.GetGetResult<Source>)._source ?? []);
  }

  /** Every match in the order of ids, some at a time. */
  async *byId(query: Query, fields: string[], size: number, after?: string): AsyncGenerator<Source[]> {
    for (let isFull = true; isFull;) {
      const sources = await this.#first(query, fields, size, after);
      if (sources.length > 0) yield sources;
      [isFull, after] = [sources.length === size, sources.at(-1)?.id];
    }
  }

  /** Every match as it is now, whole, some at a time. */
  async *snapshot(query: Query, size: number): AsyncGenerator<Source[]> {
    await this.refresh();
    let { id } = await this.ask((client) => client.openPointInTime({ index: this.#index, keep_alive: KEEP_ALIVE }));
    try {
      for (let search_after: estypes.SortResults | undefined; ;) {
        const pit = { id, keep_alive: KEEP_ALIVE };
        const { hits, pit_id } = await this.search({ pit, query, size, sort: '_shard_doc', search_after });
        if (hits.hits.length === 0) return;
        [id, search_after] = [pit_id ?? id, hits.hits.at(-1)!.sort];
        yield hits.hits.map((hit) => hit._source!);
      }
    } finally {
      // If the server is away, the snapshot expires by itself.
      await this.client.closePointInTime({ id }).catch(() => {});
    }
  }

  close(): Promise<void> {
    return this.client.close();
  }

  async #first(query: Query, fields: string[] | undefined, size: number, after?: string): Promise<Source[]> {
    const search_after = after === undefined ? undefined : [after];
    const { hits } = await this.search({ query, size, sort: 'id', search_after, _source: fields ?? true });
    return hits.hits.map((hit) => hit._source!);
  }
}
