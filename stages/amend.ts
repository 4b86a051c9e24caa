import { concatMap } from 'rxjs';
import { amended, judgedPageOf, type PageStage } from '../page/amendment.js';
import type { Amended } from '../schemas/amended.js';
import { mapPages, pagesOf, type Stage } from '../schemas/stage.js';
import { NO_SOURCE, type Outcome } from '../schemas/topics.js';
import type { Labels } from '../store/labels.js';

/** Runs a user's stage. Each page's source is left behind, unless another such stage is to read it. */
export function amend(
  own: PageStage,
  labels: Pick<Labels, 'of'>,
  { keepSource = false } = {},
): Stage<Amended, Amended> {
  async function pass(item: Amended): Promise<Amended | Outcome> {
    const shown = judgedPageOf(item);
    const answer = await own.process(shown);
    return amended(keepSource ? item : { ...item, source: NO_SOURCE }, shown, answer, !!labels.of(item.visit.id));
  }
  return concatMap(async (batch) => {
    const passing = pagesOf(batch).map(pass);
    // After a failure each page is tried again, and must not still be in the stage by then.
    await Promise.allSettled(passing);
    const results = await Promise.all(passing);
    return mapPages(batch, (_, index) => results[index]);
  });
}
