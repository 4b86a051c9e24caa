import { pathToFileURL } from 'node:url';
import type { EntityModel } from '../../learn/entities/model.js';
import { EntityTrainer } from '../../learn/entities/trainer.js';

import { encodeEntityModel, shelveEntityModel } from '../../store/entity-model.js';
import { prepareOutput, writeOutput } from '../../store/output-file.js';
import type { Shelf } from '../../store/shelf.js';
import { readInputs, type Input } from '../input/inputs.js';
import { openEntities, type EntitySource } from './entity-file.js';
import { outlineOfVisit } from './pages.js';

export interface LearningOptions {
  /** An entity file, a model that was learned from one, or the types themselves. */
  readonly entities: EntitySource;
  /** A file to keep the learned model in. */
  readonly out?: string;
  /** Is told what each step has done, in a sentence. */
  readonly onNews?: (news: string) => void;
}

type Visits = AsyncIterable<Pick<Input, 'fetched'> & Partial<Input>>;

async function train(given: EntityModel, visits: Visits, onNews: LearningOptions['onNews']): Promise<EntityModel> {
  const trainer = new EntityTrainer(given.map(({ type }) => type));
  for await (const { origin, fetched } of visits) {
    const path = origin?.path;
    const outline = await outlineOfVisit(
      fetched,
      trainer.types,
      fetched.visit.url || (path && pathToFileURL(path).href),
    );
    if (outline) trainer.show(outline);
  }
  const model = trainer.train();
  for (const { type, tagger, pages } of model) {
    const known = type.known.length > 0 ? ` About known entities: ${pages.known}.` : '';
    const untaught = type.attributes.map(({ name }) => name).filter((name) => !tagger.attributes.includes(name));
    const advice =
      untaught.length > 0 ? ` No page showed an example of ${untaught.join(', ')}: give labels or known entities.` : '';
    onNews?.(`Pages that taught the type ${type.name}: ${pages.taught}.${known}${advice}`);
  }
  return model;
}

/** A model that is learned already is taken as it is, and the visits are not read. */
export async function learnFrom(visits: Visits, { entities, out, onNews }: LearningOptions): Promise<EntityModel> {
  const { model: given, isLearned } = await openEntities(entities);
  if (out) prepareOutput(out);
  const model = isLearned ? given : await train(given, visits, onNews);
  if (out) writeOutput(out, encodeEntityModel(model));
  return model;
}

/** Learns from some inputs, for an extract stage that is then to read them. */
export async function learnOnto(
  shelf: Shelf,
  inputs: string | readonly string[],
  options: LearningOptions,
): Promise<void> {
  await shelveEntityModel(shelf, await learnFrom(readInputs([inputs].flat()), options));
}
