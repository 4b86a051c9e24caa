/** A user's entity file, in YAML or JSON, or the model that was learned from one. */
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

import { untrained, type EntityModel } from '../../learn/entities/model.js';
import type { EntityType } from '../../schemas/entity-types.js';
import { DowserError, messageOf } from '../../schemas/errors.js';
import { decodeEntityModel, isEntityModel } from '../../store/entity-model.js';
import { declaredTypes } from './declarations.js';
import { statOf } from '../inputs.js';
import { knownInline, knownInTable } from './known.js';
import { readText } from '../table.js';

/** The path of an entity file or of a learned model, or what an entity file would hold. */
export type EntitySource = string | { readonly types: Readonly<Record<string, unknown>> };

/** Every value stays text, or an ISBN would lose its leading zero. */
async function parseDocument(text: string, path: string): Promise<unknown> {
  const { parse } = await import('yaml');
  try {
    return parse(text, { schema: 'failsafe', logLevel: 'error' });
  } catch (error) {
    throw new DowserError(`${path} is neither YAML nor JSON: ${messageOf(error).split(/:?\n/)[0]}.`);
  }
}

async function typesOf(declarations: unknown, file: string, folder: string): Promise<EntityType[]> {
  const types: EntityType[] = [];
  for (const { known: given, ...type } of declaredTypes(declarations, file)) {
    const known = [given || []].flat().map(async (one: unknown, at) => {
      const place = `${file}, at types.${type.name}.known.${at}`;
      if (typeof one !== 'string') return knownInline(one, type.attributes, place);
      const asWritten = resolve(folder, one);
      return knownInTable(
        existsSync(asWritten) ? asWritten : resolve(folder, one.replaceAll('\\', '/')),
        type.attributes,
        place,
      );
    });
    types.push({ ...type, known: (await Promise.all(known)).flat() });
  }
  return types;
}

/** `isLearned` is false for an entity file, whose model has yet to see any page. */
export async function openEntities(source: EntitySource): Promise<{ model: EntityModel; isLearned: boolean }> {
  if (typeof source !== 'string')
    return { model: untrained(await typesOf(source, 'The entity types', '.')), isLearned: false };
  if (!statOf(source).isFile())
    throw new DowserError(`${source} is a folder. Name the entity file first, and then the pages.`);
  const text = await readText(source);
  if (isEntityModel(text)) return { model: decodeEntityModel(text, source), isLearned: true };
  return {
    model: untrained(await typesOf(await parseDocument(text, source), source, dirname(source))),
    isLearned: false,
  };
}
