/** The work on a crawl's entities that needs all of its pages: learning, reading each page by what was learned, completing. */
import type { EntityModel } from '../../learn/entities/model.js';
import { EntityReader } from '../../learn/entities/reader.js';
import { Embedded } from '../../runtime/embedded.js';
import { DowserError } from '../../schemas/errors.js';
import { isOutcome } from '../../schemas/topics.js';
import { shelvedEntityModel, shelveEntityModel } from '../../store/entity-model.js';
import { indexAddressOf } from '../../store/folder.js';
import { openWriter } from '../../store/indexes.js';
import { FolderShelf, type Shelf } from '../../store/shelf.js';
import { extracting, slice } from '../../topology.js';
import { alongside } from '../input/alongside.js';
import { liveGenerationOf, openIndex, reading } from '../folder/collection.js';
import { Generations } from '../folder/generations.js';
import { withControls } from '../folder/open-controls.js';
import { inScratchFolder } from '../scratch.js';

import { completeAll, type Collection, type Completion } from './completion.js';
import { openEntities, type EntitySource } from './entity-file.js';
import { learnFrom, type LearningOptions } from './learn.js';
import { relevantVisits } from './pages.js';

export interface CompleteOptions extends Pick<LearningOptions, 'onNews'> {
  readonly dir: string;
  /** The live one unless given. */
  readonly generation?: number;
  readonly signal?: AbortSignal;
}

export interface SettleOptions extends CompleteOptions, LearningOptions {
  readonly threads?: number;
}

/** Checks an entity file and gives it to a crawl's extract stages. What they learned from the same file before is kept. */
export async function prepareEntities(entities: EntitySource, shelf: Shelf): Promise<void> {
  const { model, isLearned } = await openEntities(entities);
  const typesOf = (one: EntityModel = []): string => JSON.stringify(one.map(({ type }) => type));
  if (isLearned || typesOf(model) !== typesOf(shelvedEntityModel(shelf))) await shelveEntityModel(shelf, model);
}

async function withCollection<T>(options: CompleteOptions, job: (collection: Collection) => Promise<T>): Promise<T> {
  const { dir, signal } = options;
  const generations = new Generations(dir);
  const generation = generations.all.find(({ id }) => id === options.generation) ?? liveGenerationOf(dir);
  const unlock = generations.lock(generation);
  try {
    return await withControls(dir, (controls) =>
      reading(openWriter(indexAddressOf(dir, generation.id)), (writer) =>
        reading(openIndex(dir, generation), (index) => job({ index, writer, controls, signal })),
      ),
    );
  } finally {
    unlock();
  }
}

async function readAgain(
  model: EntityModel,
  { index, writer, controls, signal }: Collection,
  threads?: number,
): Promise<void> {
  await inScratchFolder(async (shelf) => {
    await shelveEntityModel(new FolderShelf(shelf), model);
    const runtime = await Embedded.start(slice(extracting, { records: false }), { threads, shelf });
    try {
      for await (const batch of alongside(runtime, relevantVisits(index, controls), ({ fetched }) => fetched)) {
        for (const [{ id }, page] of batch) if (!isOutcome(page)) await writer.setMentions(id, page.mentions);
        if (signal?.aborted) break;
      }
    } finally {
      await runtime.close();
    }
  });
  await writer.commit(0);
}

async function completeBy(
  model: EntityModel,
  collection: Collection,
  { onNews }: CompleteOptions,
): Promise<Record<string, Completion>> {
  const completions = await completeAll(new EntityReader(model), collection);
  for (const [type, { entities, incomplete, added }] of Object.entries(completions)) {
    onNews?.(
      `Entities of the type ${type}: ${entities}. Mentions added by completion: ${added}. Still incomplete: ${incomplete}.`,
    );
  }
  return completions;
}

/** Searches a crawl for what its entities lack, and adds what it finds. Gives the result for each type. */
export async function complete(options: CompleteOptions): Promise<Record<string, Completion>> {
  return withCollection(options, (collection) => {
    const model = shelvedEntityModel(collection.controls.shelf);
    if (!model)
      throw new DowserError(
        `${options.dir} has no entities. Find them with: dowser entities FILE --dir ${options.dir}`,
      );
    return completeBy(model, collection, options);
  });
}

/** Learns from a crawl's relevant pages, reads them all by the new model, and completes what they give. */
export async function settleEntities(options: SettleOptions): Promise<Record<string, Completion>> {
  return withCollection(options, async (collection) => {
    const { index, controls } = collection;
    const model = await learnFrom(relevantVisits(index, controls), options);
    options.signal?.throwIfAborted();
    await shelveEntityModel(controls.shelf, model);
    await readAgain(model, collection, options.threads);
    return completeBy(model, collection, options);
  });
}
