import { DowserError } from '../schemas/errors.js';
import { indexAddressOf, liveGeneration, readManifest, type Generation } from '../store/folder.js';
import { openReader } from '../store/indexes.js';
import type { IndexReader } from '../store/search-index.js';

export function liveGenerationOf(dir: string): Generation {
  const live = liveGeneration(readManifest(dir));
  if (!live) throw new DowserError(`${dir} has no index yet. Run the crawl again, or replay it with a topic.`);
  return live;
}

export const openIndex = (dir: string, { id }: Pick<Generation, 'id'> = liveGenerationOf(dir)): Promise<IndexReader> =>
  openReader(indexAddressOf(dir, id));

/** Reads an index, and closes it. */
export async function reading<Index extends Pick<IndexReader, 'close'>, T>(
  opening: Index | Promise<Index>,
  read: (index: Index) => Promise<T> | T,
): Promise<T> {
  const index = await opening;
  try {
    return await read(index);
  } finally {
    await index.close();
  }
}

/** Gives all that a read of the live index gives, and closes it. */
export async function* streaming<T>(dir: string, read: (index: IndexReader) => AsyncIterable<T>): AsyncGenerator<T> {
  const index = await openIndex(dir);
  try {
    yield* read(index);
  } finally {
    await index.close();
  }
}

/** The capture's position up to which a generation's index is complete. */
export const cursorOf = (dir: string, generation: Generation): Promise<number> =>
  reading(openIndex(dir, generation), (index) => index.cursor());
