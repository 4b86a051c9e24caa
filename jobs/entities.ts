import type { Entity } from '../schemas/entities.js';
import { UsageError } from '../schemas/errors.js';
import { isCrawlFolder, liveGeneration, readManifest } from '../store/folder.js';

import { streaming } from './folder/collection.js';
import { openEntities } from './entities/entity-file.js';
import { settleEntities, type SettleOptions } from './entities/settle.js';
import { checkLimits } from './settings/limits.js';
import { replay } from './replay.js';
import { scratchFolder } from './scratch.js';

export interface EntitiesOptions extends Omit<SettleOptions, 'dir' | 'generation'> {
  /** Files, folders, WARC files, crawls' folders, or tables. */
  readonly inputs?: string | readonly string[];
  /** With inputs, a folder to keep them in, to be searched. Without, the crawl to read. */
  readonly dir?: string;
}

/** The pages are indexed whatever their subject, as completion has to search them. */
async function indexInputs(sources: readonly string[], dir: string, options: EntitiesOptions): Promise<void> {
  const live = isCrawlFolder(dir) ? liveGeneration(readManifest(dir)) : undefined;
  if (live && live.focus.minRelevance > 0) {
    throw new UsageError(
      `${dir} holds a crawl with a subject of its own. Leave out the inputs to read that crawl, or choose another --dir.`,
    );
  }
  await replay({ ...options, sources, dir, about: ['entities'], minRelevance: 0, adopt: true });
}

/** Learns the user's types from some pages or from a crawl, and gives the entities that those describe, merged and completed. */
export async function* entities(options: EntitiesOptions): AsyncGenerator<Entity> {
  checkLimits(options);
  const inputs = [options.inputs ?? []].flat();
  if (inputs.length === 0 && !options.dir)
    throw new UsageError("Give the pages to read, or a crawl's folder with --dir.");
  await openEntities(options.entities);
  const [dir, remove] = options.dir ? [options.dir] : scratchFolder();
  try {
    await (inputs.length > 0 ? indexInputs(inputs, dir, options) : settleEntities({ ...options, dir }));
    yield* streaming(dir, (index) => index.entities());
  } finally {
    remove?.();
  }
}
