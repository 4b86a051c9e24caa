/** A user's entity file, in YAML or JSON, or the model that was learned from one. */
import { dirname } from 'node:path';
import { untrained, type EntityModel } from '../../learn/entities/model.js';
import type { EntityType } from '../../schemas/entity-types.js';
import { DowserError } from '../../schemas/errors.js';
import { decodeEntityModel, isEntityModel } from '../../store/entity-model.js';
import { parseDocument, type Document } from '../input/document.js';
import { locate, statOf } from '../input/paths.js';
import { readText } from '../input/text.js';
import { declaredTypes, placeIn } from './declarations.js';
import { knownInline, knownInTable } from './known.js';

/** The path of an entity file or of a learned model, or what an entity file would hold. */
export type EntitySource = string | { readonly types: Readonly<Record<string, unknown>> };

async function typesOf(document: Document, folder: string): Promise<EntityType[]> {
  const types: EntityType[] = [];
  for (const { known: given, ...type } of declaredTypes(document)) {
    const known = [given || []].flat().map(async (one: unknown, at) => {
      const place = placeIn(document, ['types', type.name, 'known', at]);
      return typeof one === 'string'
        ? knownInTable(locate(one, folder, place), type.attributes, place)
        : knownInline(one, type.attributes, place);
    });
    types.push({ ...type, known: (await Promise.all(known)).flat() });
  }
  return types;
}

/** `isLearned` is false for an entity file, whose model has yet to see any page. */
export async function openEntities(source: EntitySource): Promise<{ model: EntityModel; isLearned: boolean }> {
  if (typeof source !== 'string')
    return {
      model: untrained(await typesOf({ value: source, placeOf: () => 'The entity types' }, '.')),
      isLearned: false,
    };
  if (statOf(source).isDirectory())
    throw new DowserError(`${source} is a folder. Name the entity file first, and then the pages.`);
  const text = await readText(source);
  if (isEntityModel(text)) return { model: decodeEntityModel(text, source), isLearned: true };
  return {
    model: untrained(await typesOf(await parseDocument(text, source), dirname(source))),
    isLearned: false,
  };
}
