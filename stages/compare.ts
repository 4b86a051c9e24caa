import { concatMap } from 'rxjs';
import { probabilitiesFrom, type Classifier } from '../learn/classifier.js';
import type { Bag } from '../learn/features/terms.js';
import { judge, overrule } from '../learn/judge.js';
import { judgeVectors, type Model } from '../learn/model.js';
import type { Focus } from '../schemas/focus.js';
import { mapPages, pagesOf, type Stage } from '../schemas/stage.js';
import type { Cleaned, Judgement, Visit } from '../schemas/topics.js';
import type { Labels } from '../store/labels.js';

export interface Contender {
  readonly model: Model | Classifier;
  readonly focus: Focus;
}

export interface Compared {
  readonly visit: Visit;
  readonly title: string;
  /** One for each contender. */
  readonly judgements: readonly Judgement[];
}

/** Judges each page by several models. */
export function compare(contenders: readonly Contender[], labels: Pick<Labels, 'of'>): Stage<Cleaned, Compared> {
  return concatMap(async (batch) => {
    const pages = pagesOf(batch).map(({ page }) => page);
    const vectors = pages.map((page) => {
      const counted = new Map<string, Bag>();
      return contenders.map(({ model }) => ('vectorize' in model ? model.vectorize(page, counted) : undefined));
    });
    const probabilities: (readonly ArrayLike<number>[])[] = [];
    for (const [at, { model }] of contenders.entries())
      probabilities.push(
        await ('vectorize' in model
          ? judgeVectors(
              model,
              vectors.map((own) => own[at]!),
            )
          : probabilitiesFrom(model, pages)),
      );

    return mapPages(batch, ({ visit, page }, index) => {
      const label = labels.of(visit.id)?.label;
      const judgements = contenders.map(({ model, focus }, at) =>
        overrule(judge(model, focus, page.language, probabilities[at][index]), focus, page.kind, label),
      );
      return { visit, title: page.title, judgements };
    });
  });
}
