import { concatMap, map } from 'rxjs';
import { probabilitiesFrom, type Classifier } from '../learn/classifier.js';
import { judge, overrule } from '../learn/judge.js';
import type { Model } from '../learn/model.js';
import type { Focus } from '../schemas/focus.js';
import { mapPages, pagesOf, type Batch, type Stage } from '../schemas/stage.js';
import { NO_SOURCE, type Classified, type Cleaned, type Encoded } from '../schemas/topics.js';
import type { Labels } from '../store/labels.js';

const NO_CONCEPTS = new Float32Array();

/** What a verdict depends on besides the model. */
export interface Standards {
  readonly focus: Focus;
  readonly labels: Pick<Labels, 'forBatch'>;
}

/** Gives each page of a batch the verdict that follows from its probabilities, or else from a person's label. */
function classifyAll<In extends Cleaned & { readonly concepts?: Float32Array }>(
  batch: Batch<In>,
  model: Pick<Classifier, 'labels' | 'languages'>,
  { focus, labels }: Standards,
  probabilitiesOf: (item: In, index: number) => ArrayLike<number>,
): Batch<Classified> {
  const known = labels.forBatch();
  return mapPages(batch, (item, index) => {
    const { visit, contentHash, page, source, concepts = NO_CONCEPTS } = item;
    const opinion = judge(model, focus, page.language, probabilitiesOf(item, index));
    const judgement = overrule(opinion, focus, page.kind, known.of(visit.id)?.label);
    return {
      visit,
      contentHash,
      page,
      source: judgement.verdict === 'relevant' ? source : NO_SOURCE,
      concepts,
      judgement,
    };
  });
}

/** Gives each page the SVM's probabilities, and the verdict that follows from them. */
export function classify(model: Model, standards: Standards): Stage<Encoded, Classified> {
  return map((batch) => classifyAll(batch, model, standards, ({ vector, concepts }) => model.decide(vector, concepts)));
}

/** A user's own classifier, in place of tokenize, encode and classify. */
export function classifyWith(classifier: Classifier, standards: Standards): Stage<Cleaned, Classified> {
  return concatMap(async (batch) => {
    const probabilities = await probabilitiesFrom(
      classifier,
      pagesOf(batch).map(({ page }) => page),
    );
    return classifyAll(batch, classifier, standards, (_, index) => probabilities[index]);
  });
}
