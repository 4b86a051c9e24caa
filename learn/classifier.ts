import type { Page } from '../schemas/page.js';

/** What a user writes to judge pages in their own way: the default export of the module given as `--model`. */
export interface Classifier {
  readonly labels: readonly string[];
  /** ISO 639 codes of the languages that it can judge. Without them, it is taken to judge all. */
  readonly languages?: readonly string[];
  /** For each page, a probability from 0 to 1 for each label. A label left out has 0. */
  classify(pages: readonly Page[]): Promise<readonly Readonly<Record<string, number>>[]>;
}

/** A classifier's answers, checked, in the order of its labels. */
export async function probabilitiesFrom(classifier: Classifier, pages: readonly Page[]): Promise<number[][]> {
  const answers = pages.length > 0 ? await classifier.classify(pages) : [];
  if (answers?.length !== pages.length)
    throw new Error(`the classifier must give an array of ${pages.length}, one a page`);
  return answers.map((answer) => {
    const entries = Object.entries(answer ?? {});
    const fits = ([label, value]: [string, number]): boolean =>
      classifier.labels.includes(label) && typeof value === 'number' && value >= 0 && value <= 1;
    if (entries.length === 0 || !entries.every(fits)) {
      throw new Error(
        `the classifier gave ${JSON.stringify(answer)}, not probabilities for ${classifier.labels.join(', ')}`,
      );
    }
    return classifier.labels.map((label) => (Object.hasOwn(answer, label) ? answer[label] : 0));
  });
}
