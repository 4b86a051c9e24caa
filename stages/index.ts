import { concatMap } from 'rxjs';
import { mapPages, type Stage } from '../schemas/stage.js';
import { isOutcome, type Document, type Indexed, type Outcome } from '../schemas/topics.js';
import type { IndexWriter } from '../store/search-index.js';

/** No link led to it, so that nothing is there is no news. */
const isMissedGuess = (item: Document | Outcome): boolean => isOutcome(item) && item.visit.purpose === 'guess';

/** Writes a row for every visit, and makes the relevant pages searchable. */
export function index(writer: Pick<IndexWriter, 'write'>): Stage<Document, Indexed> {
  return concatMap(async (batch) => {
    await writer.write(batch.filter((item) => !isMissedGuess(item)));
    return mapPages(batch, ({ visit, judgement }) => ({ visit, verdict: judgement.verdict }));
  });
}
