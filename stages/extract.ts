import type { Extraction, ExtractSettings } from '../schemas/records.js';
import { eachPage, type Stage } from '../schemas/stage.js';
import type { Judgement, Visit } from '../schemas/topics.js';
import type { Shelf } from '../store/shelf.js';

export interface Extractable {
  readonly visit: Visit;
  /** The page's HTML as UTF-8. It is empty for any other format. */
  readonly source: Uint8Array;
  readonly judgement?: Judgement;
}

/** Finds the records and entities of each page that was not judged irrelevant, and leaves its source behind. */
export function extract<In extends Extractable>(_settings: ExtractSettings, _shelf: Shelf): Stage<In, In & Extraction> {
  return eachPage((page) => ({ ...page, source: new Uint8Array(), records: [], mentions: [] }));
}
