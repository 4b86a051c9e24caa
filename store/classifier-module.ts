import type { Classifier } from '../learn/classifier.js';
import { DowserError } from '../schemas/errors.js';
import { importModule } from './user-module.js';

export { isModule as isClassifierModule } from './user-module.js';

/** Loads a user's classifier: a module's default export, or its named ones. */
export async function importClassifier(path: string): Promise<Classifier> {
  const exported = await importModule(path, 'classifier');
  const classifier = (exported.default ?? exported) as Partial<Classifier>;
  const { labels } = classifier;
  const hasLabels = Array.isArray(labels) && labels.length > 0 && labels.every((label) => typeof label === 'string');
  if (hasLabels && typeof classifier.classify === 'function') return classifier as Classifier;
  throw new DowserError(
    `${path} is not a classifier. Its default export must look like this: ` +
      "{ labels: ['birds', 'other'], async classify(pages) { return pages.map((page) => ({ birds: 0.9, other: 0.1 })); } }",
  );
}
