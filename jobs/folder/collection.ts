import { DowserError } from '../../schemas/errors.js';
import { indexAddressOf, liveGeneration, readManifest, type Generation } from '../../store/folder.js';
import { openReader } from '../../store/indexes.js';
import type { IndexReader } from '../../store/search-index.js';

export function liveGenerationOf(dir: string): Generation {
  const live = liveGeneration(readManifest(dir));
  if (!live) throw new DowserError(`${dir} has no index yet. Run the crawl again, or replay it with a topic.`);
  return live;
}

/** Does something with the live generation. If that fails because a crawl has meanwhile replaced it, it is done with the next. */
export async function withLive<T>(dir: string, job: (live: Generation) => Promise<T>): Promise<T> {
  const live = liveGenerationOf(dir);
  try {
    return await job(live);
  } catch (error) {
    if (liveGenerationOf(dir).id === live.id) throw error;
    return withLive(dir, job);
  }
}

/** The index of a generation, or of the live one. */
export const openIndex = (dir: string, generation?: Pick<Generation, 'id'>): Promise<IndexReader> =>
  generation ? openReader(indexAddressOf(dir, generation.id)) : withLive(dir, (live) => openIndex(dir, live));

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
