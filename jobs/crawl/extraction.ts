/** What a crawl or replay does for extraction before it starts and after it ends. The code is loaded only if asked for. */
import type { ExtractSettings } from '../../schemas/records.js';
import type { Shelf } from '../../store/shelf.js';
import type { LearningOptions } from '../entities/learn.js';
import type { ExtractionOptions as RecordExtraction } from '../settings/extract-settings.js';
import type { RunOptions } from '../folder/indexer.js';
import { namesOf } from '../settings/index.js';
import { EXTRACTION } from '../settings/table.js';

export interface ExtractionOptions extends RecordExtraction, Partial<Pick<LearningOptions, 'entities' | 'onNews'>> {}

/** Puts on the shelf what the extract stages need. Gives nothing if the options ask for no extraction. */
export async function prepareExtraction(
  options: ExtractionOptions,
  shelf: Shelf,
): Promise<ExtractSettings | undefined> {
  if (!namesOf(EXTRACTION).some((name) => options[name])) return undefined;
  if (options.entities) await (await import('../entities/settle.js')).prepareEntities(options.entities, shelf);
  return (await import('../settings/extract-settings.js')).extractSettingsOf(options, shelf);
}

/** Learns entities from all the pages that a run has left. Call it with the folder unlocked. */
export async function finishExtraction(
  options: ExtractionOptions & RunOptions,
  dir: string,
  generation?: number,
): Promise<void> {
  const { entities, signal } = options;
  if (entities && !signal?.aborted)
    await (await import('../entities/settle.js')).settleEntities({ ...options, entities, dir, generation });
}
