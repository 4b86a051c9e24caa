import { concatMap } from 'rxjs';
import type { Evidence } from '../learn/explain.js';
import type { Model } from '../learn/model.js';
import { mapPages, pagesOf, type Stage } from '../schemas/stage.js';
import type { Classified } from '../schemas/topics.js';

export interface Explained extends Classified {
  readonly evidence?: readonly Evidence[];
}

/** Adds the words that decided each page. */
export function explain(model: Pick<Model, 'explain'>): Stage<Classified, Explained> {
  return concatMap(async (batch) => {
    const evidence: Evidence[][] = [];
    for (const { page } of pagesOf(batch)) evidence.push(await model.explain(page));
    return mapPages(batch, (classified, index) => ({ ...classified, evidence: evidence[index] }));
  });
}
