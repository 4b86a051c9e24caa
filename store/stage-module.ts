import type { PageStage } from '../page/amendment.js';
import { UsageError } from '../schemas/errors.js';
import { importModule } from './user-module.js';

/** Loads a user's stage: a module's default export. */
export async function importStage(path: string): Promise<PageStage> {
  const stage = (await importModule(path, 'stage')).default as Partial<PageStage> | undefined;
  if (typeof stage?.name === 'string' && typeof stage.process === 'function') return stage as PageStage;
  throw new UsageError(
    `${path} is not a stage. Its default export must look like this: ` +
      "{ name: 'length', process: (page) => ({ fields: { length: page.mainText.length } }) }",
  );
}
