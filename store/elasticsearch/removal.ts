/** Removal for good: a mark that every writer heeds, and then the deletion. */
import type { Client } from '@elastic/elasticsearch';
import { DowserError } from '../../schemas/errors.js';
import type { Forgotten } from '../../schemas/forgotten.js';
import type { ElasticsearchAddress } from '../index-address.js';
import { markOf } from '../search/revision.js';
import { statusOf } from './connection.js';
import { namesOf, writesTo } from './generations.js';
import { FORGOTTEN } from './mappings.js';
import { rowsOf } from './queries.js';

export interface Marks {
  readonly marks: readonly string[];
}

const ROWS_AT_A_TIME = 5000;

export async function marksIn(client: Client, state: string): Promise<Set<string>> {
  return new Set((await client.get<Marks>({ index: state, id: FORGOTTEN }, { ignore: [404] }))._source?.marks);
}

async function addMark(client: Client, state: string, mark: string): Promise<void> {
  const held = await client.get<Marks>({ index: state, id: FORGOTTEN }, { ignore: [404] });
  const document = { marks: [...new Set(held._source?.marks).add(mark)] };
  const condition = held.found
    ? { if_seq_no: held._seq_no, if_primary_term: held._primary_term }
    : ({ op_type: 'create' } as const);
  try {
    await client.index({ index: writesTo(state), id: FORGOTTEN, require_alias: true, ...condition, document });
  } catch (error) {
    if (statusOf(error) !== 409) throw error;
    await addMark(client, state, mark);
  }
}

export async function deleteRows(client: Client, address: ElasticsearchAddress, ids: readonly string[]): Promise<void> {
  if (ids.length === 0) return;
  const { pages: index } = namesOf(address);
  const { items } = await client.bulk({ index, operations: ids.map((_id) => ({ delete: { _id } })) });
  const error = items.find((item) => item.delete?.error)?.delete?.error;
  if (error) throw new DowserError(`Elasticsearch at ${address.url} did not delete from ${index} (${error.reason}).`);
}

/** Writers read the marks before and after each bulk, so a row that lands after this has looked is deleted by its writer. */
export async function removeFrom(client: Client, address: ElasticsearchAddress, target: Forgotten): Promise<number> {
  const { pages: index, state } = namesOf(address);
  await addMark(client, state, markOf(target));
  const query = rowsOf(target);
  for (let removed = 0; ;) {
    await client.indices.refresh({ index });
    const { hits } = await client.search({ index, query, size: ROWS_AT_A_TIME, _source: false });
    const ids = hits.hits.map(({ _id }) => _id!);
    if (ids.length === 0) return removed;
    await deleteRows(client, address, ids);
    removed += ids.length;
  }
}
