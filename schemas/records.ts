import { array, map, record, string, type Infer } from './avro.js';
import { Mention } from './entities.js';

/** A row of a list, or the item that a detail page describes. */
export const DataRecord = record('DataRecord', {
  /** All that it says, a line for each line on the page. */
  text: string,
  /** Its values, by their columns' names. A part that repeats gives a line for each time. */
  fields: map(string),
  /** Names the list or template that it belongs to, whose records share their columns. */
  region: string,
});
export type DataRecord = Infer<typeof DataRecord>;

/** What the extract stage adds to a page. Both are empty unless the page is relevant. */
export const Extraction = record('Extraction', { records: array(DataRecord), mentions: array(Mention) });
export type Extraction = Infer<typeof Extraction>;

/** A linear SVM over selected words. A text is wanted if its score is not negative. */
export interface WordFilter {
  readonly weights: readonly (readonly [word: string, weight: number])[];
  readonly bias: number;
}

export interface ExtractSettings {
  /** The domain's words. Leaves that have none of them are pruned. */
  readonly words?: readonly string[];
  readonly filter?: WordFilter;
  /** Take every repeated region, not only the page's main one. */
  readonly allRegions?: boolean;
}
