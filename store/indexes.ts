/** Either kind of index, by its address. The code of each is loaded only where it is used. */
import { rmSync } from 'node:fs';
import type { IndexAddress } from './index-address.js';
import type { IndexReader, IndexWriter } from './search-index.js';

/** Makes an empty index, in place of any that an interrupted run of the same crawl left at the address. */
export async function createIndex(address: IndexAddress): Promise<void> {
  if (address.kind === 'elasticsearch') return (await import('./elasticsearch/generations.js')).create(address);
  await dropIndex(address);
  await (await openReader(address)).close();
}

export async function openWriter(address: IndexAddress): Promise<IndexWriter> {
  if (address.kind === 'elasticsearch') return (await import('./elasticsearch/writer.js')).BulkWriter.open(address);
  return new (await import('./sqlite-index/writer.js')).SqliteIndexWriter(address.path);
}

export async function openReader(address: IndexAddress): Promise<IndexReader> {
  const { readerOver } = await import('./search/reader.js');
  return readerOver(
    address.kind === 'elasticsearch'
      ? await (await import('./elasticsearch/backend.js')).ElasticsearchBackend.open(address)
      : new (await import('./sqlite-index/backend.js')).SqliteBackend(address.path),
  );
}

export async function dropIndex(address: IndexAddress): Promise<void> {
  if (address.kind === 'elasticsearch') return (await import('./elasticsearch/generations.js')).drop(address);
  for (const ending of ['', '-wal', '-shm']) rmSync(address.path + ending, { force: true });
}

/** Points the crawl's alias at a generation, in one step. A folder's own indexes need only its manifest. */
export async function makeLive(address: IndexAddress): Promise<void> {
  if (address.kind === 'elasticsearch') await (await import('./elasticsearch/generations.js')).moveAlias(address);
}
