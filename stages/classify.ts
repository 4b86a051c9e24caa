import { concatMap } from 'rxjs';
import { probabilitiesFrom, type Classifier } from '../learn/classifier.js';
import { judge, overrule } from '../learn/judge.js';
import type { Model } from '../learn/model.js';
import type { Focus } from '../schemas/focus.js';
import { eachPage, mapPages, pagesOf, type Stage } from '../schemas/stage.js';
import type { Classified, Cleaned, Encoded, Judgement } from '../schemas/topics.js';
import type { Labels } from '../store/labels.js';

const [NO_SOURCE, NO_CONCEPTS] = [new Uint8Array(), new Float32Array()];

/** What a verdict depends on besides the model. */
export interface Standards {
  readonly focus: Focus;
  readonly labels: Pick<Labels, 'of'>;
}

function classified(
  { visit, contentHash, page, source }: Cleaned,
  concepts: Float32Array,
  opinion: Judgement,
  { focus, labels }: Standards,
): Classified {
  const judgement = overrule(opinion, focus, page.kind, labels.of(visit.id)?.label);
  return {
    visit,
    contentHash,
    page,
    source: judgement.verdict === 'relevant' ? source : NO_SOURCE,
    concepts,
    judgement,
  };
}

/** Gives each page the SVM's probabilities, and the verdict that follows from them. */
export function classify(model: Model, standards: Standards): Stage<Encoded, Classified> {
  return eachPage((encoded) => {
    const { page, vector, concepts } = encoded;
    return classified(
      encoded,
      concepts,
      judge(model, standards.focus, page.language, model.decide(vector, concepts)),
      standards,
    );
  });
}

/** A user's own classifier, in place of tokenize, encode and classify. */
export function classifyWith(classifier: Classifier, standards: Standards): Stage<Cleaned, Classified> {
  return concatMap(async (batch) => {
    const probabilities = await probabilitiesFrom(
      classifier,
      pagesOf(batch).map(({ page }) => page),
    );
    return mapPages(batch, (cleaned, index) => {
      const opinion = judge(classifier, standards.focus, cleaned.page.language, probabilities[index]);
      return classified(cleaned, NO_CONCEPTS, opinion, standards);
    });
  });
}
