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

/** A page's regions, by CSS selectors. */
export interface Marks {
  /** Where to look. */
  readonly within?: string;
  readonly ignore?: string;
  /** Each match is a record. */
  readonly records?: string;
  /** Within a record or, without `records`, the page. A selector may end in `@name`, to take that attribute. */
  readonly fields?: Readonly<Record<string, string>>;
}

export interface ExtractSettings {
  /** If false, only entities are extracted. */
  readonly records?: boolean;
  /** For every page, beside what its site's wrapper marks. */
  readonly marks?: Marks;
  /** The domain's words. Leaves that have none of them are pruned. */
  readonly words?: readonly string[];
  readonly filter?: WordFilter;
  /** Take every repeated region, not only the page's main one. */
  readonly allRegions?: boolean;
}
