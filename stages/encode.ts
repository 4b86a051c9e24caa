import { concatMap } from 'rxjs';
import type { Model } from '../learn/model.js';
import { mapPages, pagesOf, type Stage } from '../schemas/stage.js';
import type { Encoded, Tokenized } from '../schemas/topics.js';

/** Compresses each page's word vector into the model's concept vector. */
export function encode(model: Pick<Model, 'encode'>): Stage<Tokenized, Encoded> {
  return concatMap(async (batch) => {
    const concepts = await model.encode(pagesOf(batch).map(({ vector }) => vector));
    return mapPages(batch, ({ visit, contentHash, page, source, vector }, index) => ({
      visit,
      contentHash,
      page,
      source,
      vector,
      concepts: concepts[index],
    }));
  });
}
