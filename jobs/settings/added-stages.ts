/** From the way a user names stages to what a generation keeps of them. */
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { UsageError } from '../../schemas/errors.js';
import type { AddedStage } from '../../store/folder.js';
import { importStage } from '../../store/stage-module.js';
import { isModule, trusted } from '../../store/user-module.js';

export interface AddStageOptions {
  /**
   * Modules whose default export is a `PageStage`, as paths or `file:` URLs. Each judged page passes them in order. They
   * take the place of those that the crawl remembers, and `false` leaves it none.
   */
  readonly addStage?: string | readonly string[] | false;
}

/** The names of Dowser's own stages, and the other words that `dowser stage` takes. */
const TAKEN =
  /^(frontier|fetch|capture|clean|tokenize|encode|classify|extract|summarize|index|analyse|steer|all|none)$/;
/** It becomes part of a topic's name. */
const NAME = /^[a-z\d][a-z\d-]{0,63}$/;

/** Loads and checks each stage. Gives nothing if the options leave the crawl's stages as they are. */
export async function settleStages({ addStage }: AddStageOptions): Promise<AddedStage[] | undefined> {
  if (addStage === undefined) return undefined;
  const stages: AddedStage[] = [];
  for (const given of [addStage || []].flat()) {
    if (typeof given !== 'string' || !isModule(given))
      throw new UsageError('Name a stage by its .js or .ts file, since each thread and worker loads it for itself.');
    const module = trusted(given);
    const name = (await importStage(module)).name.toLowerCase();
    if (!NAME.test(name))
      throw new UsageError(
        `${module}: a stage's name has up to 64 letters, digits and hyphens. "${name}" will not do.`,
      );
    if (TAKEN.test(name) || stages.some((earlier) => earlier.name === name))
      throw new UsageError(`${module}: the name "${name}" is taken. Give this stage another.`);
    stages.push({ name, module, digest: hash('sha256', readFileSync(module)) });
  }
  return stages;
}
