import type { Model } from '../learn/model.js';
import { eachPage, type Stage } from '../schemas/stage.js';
import type { Cleaned, Tokenized } from '../schemas/topics.js';

/** Turns each page into a sparse vector over the model's vocabularies. */
export const tokenize = (model: Pick<Model, 'vectorize'>): Stage<Cleaned, Tokenized> =>
  eachPage(({ visit, contentHash, page, source }) => ({
    visit,
    contentHash,
    page,
    source,
    vector: model.vectorize(page),
  }));
