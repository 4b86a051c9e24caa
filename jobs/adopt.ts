import { UsageError } from '../schemas/errors.js';
import { readManifest } from '../store/folder.js';
import { Generations } from './folder/generations.js';
import { withControls } from './folder/open-controls.js';

export interface AdoptOptions {
  readonly dir: string;
  /** A generation's number, or `previous` for the one that was live before the present one. */
  readonly generation: number | 'previous';
}

/** Lets a generation catch up with the capture, and makes it live in one step. The crawl may be running. Gives its number. */
export async function adopt({ dir, generation }: AdoptOptions): Promise<number> {
  const id = generation === 'previous' ? readManifest(dir).previous : generation;
  if (id === null) throw new UsageError(`${dir} has had no other live generation, so there is nothing to undo.`);
  new Generations(dir).numbered(id);
  await withControls(dir, (controls) => controls.adopt(id));
  return id;
}
