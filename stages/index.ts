import { concatMap } from 'rxjs';
import { mapPages, type Stage } from '../schemas/stage.js';
import type { Document, Indexed } from '../schemas/topics.js';
import type { IndexWriter } from '../store/search-index.js';

/** Writes a row for every visit, and makes the relevant pages searchable. */
export function index(writer: Pick<IndexWriter, 'write'>): Stage<Document, Indexed> {
  return concatMap(async (batch) => {
    await writer.write(batch);
    return mapPages(batch, ({ visit, judgement }) => ({ visit, verdict: judgement.verdict }));
  });
}
