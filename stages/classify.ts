import { concatMap } from 'rxjs';
import { probabilitiesFrom, type Classifier } from '../learn/classifier.js';
import { judge } from '../learn/judge.js';
import type { Model } from '../learn/model.js';
import type { Focus } from '../schemas/focus.js';
import { eachPage, mapPages, pagesOf, type Stage } from '../schemas/stage.js';
import type { Classified, Cleaned, Encoded } from '../schemas/topics.js';

/** Gives each page the SVM's probabilities, and the verdict that follows from them. */
export function classify(model: Model, focus: Focus): Stage<Encoded, Classified> {
  return eachPage(({ visit, contentHash, page, vector, concepts }) => {
    const judgement = judge(model, focus, page.language, model.decide(vector, concepts));
    return { visit, contentHash, page, judgement };
  });
}

/** A user's own classifier, in place of tokenize, encode and classify. */
export function classifyWith(classifier: Classifier, focus: Focus): Stage<Cleaned, Classified> {
  return concatMap(async (batch) => {
    const probabilities = await probabilitiesFrom(
      classifier,
      pagesOf(batch).map(({ page }) => page),
    );
    return mapPages(batch, (cleaned, index) => ({
      ...cleaned,
      judgement: judge(classifier, focus, cleaned.page.language, probabilities[index]),
    }));
  });
}
