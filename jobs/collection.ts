import { DowserError } from '../schemas/errors.js';
import { indexPath, liveGeneration, readManifest, type Generation } from '../store/folder.js';
import type { IndexReader } from '../store/search-index.js';
import { SqliteIndexReader } from '../store/sqlite-index-reader.js';

export function liveGenerationOf(dir: string): Generation {
  const live = liveGeneration(readManifest(dir));
  if (!live) throw new DowserError(`${dir} has no index yet. Run the crawl again, or replay it with a topic.`);
  return live;
}

export const openIndex = (dir: string, { id } = liveGenerationOf(dir)): SqliteIndexReader =>
  new SqliteIndexReader(indexPath(dir, id));

export async function reading<Index extends Pick<IndexReader, 'close'>, T>(
  index: Index,
  read: (index: Index) => Promise<T> | T,
): Promise<T> {
  try {
    return await read(index);
  } finally {
    await index.close();
  }
}

/** The capture's position up to which a generation's index is complete. */
export const cursorOf = (dir: string, generation: Generation): Promise<number> =>
  reading(openIndex(dir, generation), (index) => index.cursor());
