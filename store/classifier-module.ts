import { pathToFileURL } from 'node:url';
import type { Classifier } from '../learn/classifier.js';
import { DowserError, messageOf } from '../schemas/errors.js';

export const isClassifierModule = (path: string): boolean => /\.[cm]?[jt]s$/i.test(path);

/** Loads a user's classifier: a module's default export, or its named ones. */
export async function importClassifier(path: string): Promise<Classifier> {
  let exported: Partial<Classifier> & { default?: Partial<Classifier> };
  try {
    exported = (await import(pathToFileURL(path).href)) as typeof exported;
  } catch (error) {
    throw new DowserError(`The classifier ${path} cannot be loaded: ${messageOf(error)}`, { cause: error });
  }
  const classifier = exported.default ?? exported;
  const { labels } = classifier;
  const hasLabels = Array.isArray(labels) && labels.length > 0 && labels.every((label) => typeof label === 'string');
  if (hasLabels && typeof classifier.classify === 'function') return classifier as Classifier;
  throw new DowserError(
    `${path} is not a classifier. Its default export must look like this: ` +
      "{ labels: ['birds', 'other'], async classify(pages) { return pages.map((page) => ({ birds: 0.9, other: 0.1 })); } }",
  );
}
