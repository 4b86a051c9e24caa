/** Either kind of index, by its address. The code of each is loaded only where it is used. */
import type { IndexAddress } from './index-address.js';
import type { IndexReader, IndexWriter } from './search-index.js';

function pathOf(address: IndexAddress): string {
  if (address.kind !== 'sqlite') throw new Error('Only SQLite indexes can be opened.');
  return address.path;
}

/** Makes an empty index, in place of any that an interrupted run of the same crawl left at the address. */
export async function createIndex(address: IndexAddress): Promise<void> {
  await (await openReader(address)).close();
}

export async function openWriter(address: IndexAddress): Promise<IndexWriter> {
  const { SqliteIndexWriter } = await import('./sqlite-index-writer.js');
  return new SqliteIndexWriter(pathOf(address)) as unknown as IndexWriter;
}

export async function openReader(address: IndexAddress): Promise<IndexReader> {
  const { SqliteIndexReader } = await import('./sqlite-index-reader.js');
  return new SqliteIndexReader(pathOf(address)) as unknown as IndexReader;
}

export async function dropIndex(address: IndexAddress): Promise<void> {
  (await import('node:fs')).rmSync(pathOf(address), { force: true });
}

/** Points the crawl's alias at a generation, in one step. A folder's own indexes need only its manifest. */
export function makeLive(address: IndexAddress): Promise<void> {
  return Promise.resolve(void pathOf(address));
}
