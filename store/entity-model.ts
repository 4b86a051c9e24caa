/** An entity model as JSON: in a file of the user's, or on a crawl's shelf, where every extract stage finds it. */
import type { Document } from 'domhandler';
import type { EntityModel } from '../learn/entities/model.js';
import { EntityReader } from '../learn/entities/reader.js';
import type { Mention } from '../schemas/entities.js';
import { DowserError, messageOf } from '../schemas/errors.js';
import type { Shelf } from './shelf.js';

const FORMAT = 'dowser-entities';
const VERSION = 1;
const ON_SHELF = ['entities', 'model'] as const;

export const encodeEntityModel = (model: EntityModel): string =>
  JSON.stringify({
    format: FORMAT,
    version: VERSION,
    types: model.map(({ type, trust, tagger }) => ({ type, trust, tagger })),
  });

export const isEntityModel = (text: string): boolean => text.slice(0, 100).includes(`"${FORMAT}"`);

export function decodeEntityModel(text: string, name: string): EntityModel {
  let stored: { version: number; types: EntityModel };
  try {
    stored = JSON.parse(text) as typeof stored;
  } catch (error) {
    throw new DowserError(`${name} is damaged: ${messageOf(error)}. Learn it again with "dowser entities".`);
  }
  if (stored.version === VERSION) return stored.types;
  throw new DowserError(
    `${name} is an entity model of format ${stored.version}, and this Dowser reads format ${VERSION}. Upgrade Dowser, or learn it again.`,
  );
}

export const shelveEntityModel = (shelf: Shelf, model: EntityModel): Promise<void> =>
  shelf.put(...ON_SHELF, encodeEntityModel(model));

export function shelvedEntityModel(shelf: Shelf): EntityModel | undefined {
  const content = shelf.get(...ON_SHELF);
  return content && decodeEntityModel(new TextDecoder().decode(content), "The crawl's entity model");
}

export type ReadMentions = (root: Document, url: string) => Mention[];

/** Gives a function that reads pages by the shelf's model as it is now, or nothing while there is none. */
export function entityReader(shelf: Shelf): () => ReadMentions | undefined {
  let stamp: string | undefined;
  let reader: EntityReader | undefined;
  return () => {
    const now = shelf.stamp(...ON_SHELF);
    if (now !== stamp) {
      const model = shelvedEntityModel(shelf);
      [stamp, reader] = [now, model && new EntityReader(model)];
    }
    return reader?.read.bind(reader);
  };
}
